import { CircleAlert, FlaskConical, KeyRound, type LucideIcon, Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import { useStatus } from '../api/queries.ts';
import { hasStatus } from '../api/request.ts';
import { tokenRefused } from '../api/token.ts';
import { useStore } from '../store.ts';
import type { Tone } from '../ui/badge.tsx';
import { Text } from '../ui/text.tsx';

/** What holds for every page, under the header. */
export function Notices(): ReactNode {
  const { data: status, error } = useStatus();
  const refused = useStore(tokenRefused);
  return (
    <div aria-live="polite">
      {status?.network === 'sandbox' && (
        <Notice tone="plain" icon={FlaskConical} title="Sandbox.">
          These wallets are made up, and no real money moves.
        </Notice>
      )}
      {status?.network === 'testnet' && (
        <Notice tone="plain" icon={FlaskConical} title="Testnet.">
          These coins have no value.
        </Notice>
      )}
      {status && hasStatus(error, 0) && (
        <Notice tone="bad" icon={Unplug} title="Shadowright does not answer.">
          What you see may be out of date. Check that it is running; this page reconnects by itself.
        </Notice>
      )}
      {refused && (
        <Notice tone="warn" icon={KeyRound} title="That token was refused.">
          Sign in again, or open the link that Shadowright printed when it started.
        </Notice>
      )}
      {status?.credits?.problem && (
        <Notice tone="bad" icon={CircleAlert} title="The chain is not being read.">
          <Text>{status.credits.problem}</Text>
        </Notice>
      )}
    </div>
  );
}

function Notice(props: { tone: Tone; icon: LucideIcon; title: string; children: ReactNode }): ReactNode {
  return (
    <div className={`notice ${props.tone}`}>
      <p className="column">
        <props.icon />
        <span>
          <strong>{props.title}</strong> {props.children}
        </span>
      </p>
    </div>
  );
}
