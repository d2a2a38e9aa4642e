import type { BoardView, PredictionView } from '@shadowright/shared/api';
import { Eye, EyeOff, Hourglass, LockKeyhole } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useIsOwner, useLive } from '../api/queries.ts';
import { signInFor } from '../frame/sign-in.tsx';
import { Badge } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { Panel } from '../ui/layout.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { Ago, Id, Reasons, Text } from '../ui/text.tsx';
import { capitalised, number, percent } from '../words/format.ts';
import { DryRun } from './dry-run.tsx';

/** Nothing sealed is fetched before the owner asks, and each new prediction starts sealed again. */
export function Prediction({ board: { address, sealed, memories } }: { board: BoardView }): ReactNode {
  const isOwner = useIsOwner();
  const [openedSeq, setOpenedSeq] = useState<number>();
  const seq = memories + 1;
  const open = isOwner && openedSeq === seq;
  const toggle = (): void =>
    isOwner ? setOpenedSeq(open ? undefined : seq) : signInFor('to look at a sealed prediction');

  const button = (sealed || open) && (
    <Button icon={open ? EyeOff : Eye} onClick={toggle}>
      {open ? 'Hide' : 'Look'}
    </Button>
  );
  return (
    <Panel title="Next prediction and dry run" aside={button}>
      {open ? (
        <Opened address={address} seq={seq} />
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

function Opened({ address, seq }: { address: string; seq: number }): ReactNode {
  const live = useLive<PredictionView>(`/wallets/${address}/prediction`, { gcTime: 0 });
  return (
    <Loaded live={live} what="the prediction">
      {({ prediction, dryRun }) => (
        <div className="opened">
          {prediction?.seq === seq && <Branches branches={prediction.branches} />}
          <DryRun dryRun={dryRun && dryRun.seq <= seq ? dryRun : null} />
        </div>
      )}
    </Loaded>
  );
}

function Branches({ branches }: Pick<NonNullable<PredictionView['prediction']>, 'branches'>): ReactNode {
  const current = branches.find((branch) => branch.current);
  const others = branches.filter((branch) => branch !== current);
  return (
    <div>
      <h3>If you acted now</h3>
      {current ? (
        <>
          <p className="call">
            <Text>{capitalised(current.action.text)}</Text>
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
