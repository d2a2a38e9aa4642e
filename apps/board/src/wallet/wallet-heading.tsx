import { Bot, Pause, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { Avatar } from '../ui/avatar.tsx';
import { Badge } from '../ui/badge.tsx';
import { Id, useTitle, useWalletName } from '../ui/text.tsx';
import { OrderButton } from './buttons.tsx';
import { useWallet } from './context.ts';

export function WalletHeading(): ReactNode {
  const { address, board } = useWallet();
  const { paused } = board;
  const name = useWalletName(board);
  useTitle(name);
  return (
    <div className="wallet-heading">
      <div className="identity">
        <Avatar address={address} />
        <div>
          <div className="badges">
            <h1>
              <bdi>{name}</bdi>
            </h1>
            {board.automated && <Badge tone="warn" icon={Bot} label="Looks automated" />}
          </div>
          {board.name && (
            <p>
              <Id>{address}</Id>
            </p>
          )}
        </div>
      </div>
      <OrderButton
        route={paused ? '/resume' : '/pause'}
        variant={paused ? 'primary' : undefined}
        icon={paused ? Play : Pause}
      >
        {paused ? 'Resume agent' : 'Pause agent'}
      </OrderButton>
    </div>
  );
}
