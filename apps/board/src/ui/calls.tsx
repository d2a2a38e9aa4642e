import { Check, X } from 'lucide-react';
import type { ReactNode } from 'react';

const SLOTS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];

/** The last ten calls, oldest first. Hits and misses differ in shape as well as in colour. */
export function Calls({ calls }: { calls: readonly boolean[] }): ReactNode {
  const spoken = calls.map((hit) => (hit ? 'hit' : 'miss')).join(', ');
  return (
    <span
      className="calls"
      role="img"
      aria-label={spoken ? `Latest calls, oldest first: ${spoken}` : 'No calls yet'}
    >
      {SLOTS.map((slot) => {
        const hit = calls[slot];
        if (hit === undefined) return <span key={slot} />;
        return (
          <span key={slot} className={hit ? 'hit' : 'miss'}>
            {hit ? <Check /> : <X />}
          </span>
        );
      })}
    </span>
  );
}
