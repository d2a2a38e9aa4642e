import { Wallet } from 'lucide-react';
import type { CSSProperties, ReactNode } from 'react';

/** One of twelve hues: enough to tell wallets apart while masked, and too few to identify one. */
export function Avatar({ address }: { address: string }): ReactNode {
  const hue = (Number.parseInt(address.slice(-4), 16) % 12) * 30;
  return (
    <span className="avatar" style={{ '--hue': hue } as CSSProperties}>
      <Wallet />
    </span>
  );
}
