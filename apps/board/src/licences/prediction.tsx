import type { BoardView, PredictionView } from '@shadowright/shared/api';
import { Eye, EyeOff, Hourglass, LockKeyhole } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useLive } from '../api/queries.ts';
import { Badge } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { Panel } from '../ui/layout.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { Ago, Id, Reasons } from '../ui/text.tsx';
import { ActionText } from '../wallet/action-text.tsx';
import { capitalised, number, percent } from '../words/format.ts';
import { DryRun } from './dry-run.tsx';

type Unsealed = NonNullable<PredictionView['prediction']>;

/** Nothing sealed is fetched before the owner asks, and each press opens one prediction. */
export function Prediction({ board: { address, sealed, memories } }: { board: BoardView }): ReactNode {
  const [reveals, setReveals] = useState(0);
  const open = reveals > 0;
  const button = (sealed || open) && (
    <Button icon={open ? EyeOff : Eye} onClick={() => setReveals(open ? 0 : 1)}>
      {open ? 'Hide' : 'Look'}
    </Button>
  );
  return (
    <Panel title="Next prediction and dry run" aside={button}>
      {open ? (
        <Opened
          key={reveals}
          address={address}
          memories={memories}
          revealNext={() => setReveals(reveals + 1)}
        />
      ) : sealed ? (
        <div className="sealed">
          <Empty icon={LockKeyhole} title={`Decision ${number(sealed.seq)} is predicted and sealed`}>
            It stays hidden so that it cannot sway you. Looking changes nothing, and also shows what the agent
            would have done.
          </Empty>
          <p className="small">
            Sealed <Ago at={sealed.sealedAt} /> · commitment <Id>{sealed.commitment}</Id>
          </p>
        </div>
      ) : (
        <Empty icon={Hourglass} title="Not sealed yet">
          The next prediction is sealed as soon as the latest decision has been judged.
        </Empty>
      )}
    </Panel>
  );
}

/** Keeps the first prediction that it was given on screen, however fast the wallet moves on. */
function Opened(props: { address: string; memories: number; revealNext(): void }): ReactNode {
  const [kept, keep] = useState<PredictionView & { prediction: Unsealed }>();
  const passed = kept !== undefined && kept.prediction.seq <= props.memories;
  const live = useLive<PredictionView>(`/wallets/${props.address}/prediction`, {
    gcTime: 0,
    enabled: !passed,
  });
  const { prediction, dryRun = null } = live.data ?? {};
  const isAsked =
    prediction && (kept ? prediction.seq === kept.prediction.seq : prediction.seq > props.memories);
  if (isAsked && (prediction !== kept?.prediction || dryRun !== kept.dryRun)) keep({ prediction, dryRun });
  return (
    <Loaded live={{ ...live, data: kept }} what="the prediction">
      {({ prediction: { seq, branches }, dryRun }) => (
        <div className="opened">
          <Branches title={passed ? `For decision ${number(seq)}` : 'If you acted now'} branches={branches} />
          <DryRun dryRun={dryRun?.seq === seq ? dryRun : null} />
          {passed && (
            <div>
              <p className="muted">That decision has been made since. The next prediction is sealed.</p>
              <Button icon={Eye} onClick={props.revealNext}>
                Look at the next
              </Button>
            </div>
          )}
        </div>
      )}
    </Loaded>
  );
}

function Branches({ title, branches }: { title: string; branches: Unsealed['branches'] }): ReactNode {
  const current = branches.find((branch) => branch.current);
  const others = branches.filter((branch) => branch !== current);
  return (
    <div>
      <h3>{title}</h3>
      {current ? (
        <>
          <p className="call">
            <ActionText action={current.action} />
            <Badge tone="info" label={`${percent(current.confidence)} sure`} />
          </p>
          <Reasons reasons={current.reasons} />
        </>
      ) : (
        <p className="muted">Shadowright has nothing to predict from.</p>
      )}
      {others.length > 0 && (
        <details>
          <summary>At other times</summary>
          <Reasons
            reasons={others.map(
              ({ when, action, confidence }) =>
                `${capitalised(when)}: ${action.text}, ${percent(confidence)} sure`,
            )}
          />
        </details>
      )}
    </div>
  );
}
