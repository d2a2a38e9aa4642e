import type { DryRunView } from '@shadowright/shared/api';
import type { ReactNode } from 'react';
import { Badge, type BadgeProps } from '../ui/badge.tsx';
import { Ago, Text } from '../ui/text.tsx';
import { number } from '../words/format.ts';

const OUTCOMES: Record<DryRunView['outcome'], BadgeProps> = {
  'would-succeed': { tone: 'good', label: 'Would succeed' },
  'would-fail': { tone: 'bad', label: 'Would fail' },
  'owner-must-sign': { tone: 'warn', label: 'You would have to sign' },
};

export function DryRun({ dryRun }: { dryRun: DryRunView | null }): ReactNode {
  if (!dryRun) {
    return (
      <div>
        <h3>Dry run</h3>
        <p className="muted">None for this prediction. One is made when it falls in a licensed category.</p>
      </div>
    );
  }
  return (
    <div>
      <h3>Dry run</h3>
      <p>
        <Text>{dryRun.summary}</Text>
      </p>
      <div className="badges">
        <Badge {...OUTCOMES[dryRun.outcome]} />
        {dryRun.balanceChanges.map(({ coin, amount, text }) => (
          <span key={`${coin} ${amount}`} className="badge plain">
            <Text>{amount.startsWith('-') ? text : `+${text}`}</Text>
          </span>
        ))}
      </div>
      <p className="small">
        For decision {number(dryRun.seq)}, <Ago at={dryRun.at} />. Nothing was signed or sent.
      </p>
    </div>
  );
}
