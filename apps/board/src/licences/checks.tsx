import type { CheckList, CheckView } from '@shadowright/shared/api';
import { Ban, Check, PenLine, ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLive } from '../api/queries.ts';
import { Badge, type BadgeProps } from '../ui/badge.tsx';
import { Panel } from '../ui/layout.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { Ago, Reasons } from '../ui/text.tsx';
import { ActionText } from '../wallet/action-text.tsx';
import { ownersReasons } from '../words/reasons.ts';

const VERDICTS: Record<CheckView['verdict'], BadgeProps> = {
  allow: { tone: 'good', label: 'Allowed', icon: Check },
  ask: { tone: 'warn', label: 'Not without you', icon: PenLine },
  deny: { tone: 'bad', label: 'Denied', icon: Ban },
};

export function Checks({ address }: { address: string }): ReactNode {
  const live = useLive<CheckList>(`/wallets/${address}/checks`);
  return (
    <Panel title="Recent checks">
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
  const why = ownersReasons(reasons);
  return (
    <li>
      <Badge {...VERDICTS[verdict]} />
      <div>
        <strong>{action ? <ActionText action={action} /> : 'A transaction'}</strong>
        <Reasons reasons={why} />
      </div>
      <span className="small">
        <Ago at={at} />
      </span>
    </li>
  );
}
