import { CircleAlert, FlaskConical, KeyRound, type LucideIcon, Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import { useInstance, useIsDown, useStatus } from '../api/queries.ts';
import { tokenRefused } from '../api/token.ts';
import { useStore } from '../store.ts';
import type { Tone } from '../ui/badge.tsx';
import { Text } from '../ui/text.tsx';

const PLAY_MONEY = {
  sandbox: ['Sandbox.', 'Made-up wallets, and no real money.'],
  testnet: ['Testnet.', 'These coins have no value.'],
} as const;

export function NetworkNotice(): ReactNode {
  const network = useInstance().data?.network;
  if (!network || network === 'mainnet') return null;
  const [title, text] = PLAY_MONEY[network];
  return (
    <Notice tone="plain" icon={FlaskConical} title={title}>
      {text}
    </Notice>
  );
}

/** Warns, on every page, of outages that make what the board shows out of date. */
export function Alarms(): ReactNode {
  const { chainProblem, credits } = useStatus().data ?? {};
  const down = useIsDown();
  const refused = useStore(tokenRefused);
  return (
    <section className="alarms" aria-label="Alarms" aria-live="polite">
      {down && (
        <Notice tone="bad" icon={Unplug} title="Shadowright does not answer.">
          What you see may be out of date. This page reconnects by itself.
        </Notice>
      )}
      {refused && (
        <Notice tone="warn" icon={KeyRound} title="You were signed out.">
          Your sign-in has ended, or its token was refused.
        </Notice>
      )}
      {chainProblem && !down && (
        <Notice tone="bad" icon={CircleAlert} title="No agent may act.">
          <Text>{credits?.problem ?? chainProblem}</Text>
        </Notice>
      )}
    </section>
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
