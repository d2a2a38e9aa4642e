import type { ControlAnswer } from '@shadowright/shared/api';
import { Bot, Pause, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { request } from '../api/request.ts';
import { announce } from '../news.ts';
import { Avatar } from '../ui/avatar.tsx';
import { Badge } from '../ui/badge.tsx';
import { Id, useTitle, useWalletName } from '../ui/text.tsx';
import { ActButton } from './buttons.tsx';
import { useWallet } from './context.ts';

export function WalletHeading(): ReactNode {
  const { address, path, board } = useWallet();
  const { paused } = board;
  const name = useWalletName(board);
  useTitle(name);
  const toggle = async (): Promise<void> => {
    const { warning } = await request<ControlAnswer>(`${path}/${paused ? 'resume' : 'pause'}`, {
      method: 'POST',
    });
    if (warning) announce(warning);
  };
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
      <ActButton perform={toggle} variant={paused ? 'primary' : undefined} icon={paused ? Play : Pause}>
        {paused ? 'Resume agent' : 'Pause agent'}
      </ActButton>
    </div>
  );
}
