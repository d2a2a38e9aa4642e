import type { ScoutReport } from '@shadowright/shared/api';
import { ArrowRight, Bot, CircleHelp, Plus, User } from 'lucide-react';
import type { ReactNode } from 'react';
import { accepted, useWatch } from '../api/watch.ts';
import { walletLink } from '../route.ts';
import { useStore } from '../store.ts';
import { Avatar } from '../ui/avatar.tsx';
import { Badge, type BadgeProps } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { Problem } from '../ui/states.tsx';
import { Id, Reasons } from '../ui/text.tsx';
import { percent } from '../words/format.ts';

type Finding = ScoutReport['findings'][number];

const VERDICTS: Record<Finding['verdict'], BadgeProps> = {
  human: { tone: 'good', label: 'Looks human', icon: User },
  unsure: { tone: 'plain', label: 'Unsure', icon: CircleHelp },
  bot: { tone: 'warn', label: 'Looks automated', icon: Bot },
};

export function FindingRow({ wallet, verdict, score, reasons, watched }: Finding): ReactNode {
  const watch = useWatch();
  const waiting = useStore(accepted).includes(wallet);
  return (
    <li>
      <Avatar address={wallet} />
      <div>
        <div className="badges">
          <strong>
            <Id>{wallet}</Id>
          </strong>
          <Badge {...VERDICTS[verdict]} />
          {verdict === 'human' && <span className="small">Worth learning from: {percent(score)}</span>}
        </div>
        <Reasons reasons={reasons} />
        {(watch.pending || waiting) && !watched && (
          <p role="status">
            Looking on Walrus for earlier memories of it. Watching starts once Walrus has answered.
          </p>
        )}
        <Problem error={watch.error} />
      </div>
      {watched ? (
        <a className="button" href={walletLink(wallet)}>
          Open board
          <ArrowRight />
        </a>
      ) : (
        <Button icon={Plus} act={watch} unavailable={waiting} onClick={() => watch.run(wallet)}>
          Watch
        </Button>
      )}
    </li>
  );
}
