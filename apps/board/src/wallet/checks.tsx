import type { CheckList, CheckView } from '@shadowright/shared/api';
import { Ban, Check, PenLine, ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { useIsOwner, useLive } from '../api/queries.ts';
import { signInFor } from '../frame/sign-in.tsx';
import { Badge, type Look } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { Panel } from '../ui/layout.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { Ago, Reasons, Text } from '../ui/text.tsx';
import { capitalised } from '../words/format.ts';

const VERDICTS: Record<CheckView['verdict'], Look> = {
  allow: { tone: 'good', label: 'Allowed', icon: Check },
  ask: { tone: 'warn', label: 'You must sign', icon: PenLine },
  deny: { tone: 'bad', label: 'Denied', icon: Ban },
};

const WHY_ALLOWED =
  'It was licensed, predicted, due and within the usual amounts, and its dry run succeeded.';

export function Checks({ address }: { address: string }): ReactNode {
  const live = useLive<CheckList>(`/wallets/${address}/checks`);
  const withheld = !useIsOwner() && Boolean(live.data?.checks.length);
  const signIn = <Button onClick={() => signInFor('to see what the agent asked for')}>Show details</Button>;
  return (
    <Panel title="Recent checks" aside={withheld && signIn}>
      <Loaded live={live} what="the checks">
        {({ checks }) =>
          checks.length === 0 ? (
            <Empty icon={ShieldCheck} title="No agent has asked yet">
              Before it signs, an agent sends its transaction to this wallet’s <code>check</code> route. Each
              answer appears here with its reasons.
            </Empty>
          ) : (
            <ol className="rows checks">
              {checks.map((check) => (
                <CheckRow key={check.entry} {...check} />
              ))}
            </ol>
          )
        }
      </Loaded>
    </Panel>
  );
}

function CheckRow({ verdict, action, reasons, at }: CheckView): ReactNode {
  const why = reasons.length > 0 ? reasons.map(({ message }) => capitalised(message)) : [WHY_ALLOWED];
  return (
    <li>
      <Badge {...VERDICTS[verdict]} />
      <div>
        <strong>
          <Text>{action ? capitalised(action.text) : 'A transaction'}</Text>
        </strong>
        <Reasons reasons={why} />
      </div>
      <span className="small">
        <Ago at={at} />
      </span>
    </li>
  );
}
