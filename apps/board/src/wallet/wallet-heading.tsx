import type { BoardView } from '@shadowright/shared/api';
import { useMutation } from '@tanstack/react-query';
import { Bot, FlaskConical, Pause, Play, Plus, RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { useIsOwner } from '../api/queries.ts';
import { send } from '../api/request.ts';
import { useWatch } from '../api/watch.ts';
import { signInFor } from '../frame/sign-in.tsx';
import { Avatar } from '../ui/avatar.tsx';
import { Badge } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { Problem } from '../ui/states.tsx';
import { Text, useTitle, useWalletName } from '../ui/text.tsx';

type Order = 'pause' | 'resume' | 'renew' | 'unwatch';

export function WalletHeading({ board }: { board: BoardView }): ReactNode {
  const { address, paused, watching } = board;
  const name = useWalletName(board);
  useTitle(name);
  const isOwner = useIsOwner();
  const watch = useWatch();
  const { mutate, isPending, error } = useMutation({
    mutationFn: (order: Order) =>
      order === 'unwatch'
        ? send(`/wallets/${address}`, { method: 'DELETE' })
        : send(`/wallets/${address}/${order}`, { method: 'POST' }),
  });
  const asOwner = (order: Order, what: string): void => (isOwner ? mutate(order) : signInFor(what));
  const renewable = board.licences.some(({ lapse }) => lapse && lapse.status !== 'fresh');

  return (
    <>
      <div className="wallet-heading">
        <div className="identity">
          <Avatar address={address} />
          <div>
            <div className="badges">
              <h1>
                <bdi>{name}</bdi>
              </h1>
              {board.synthetic && <Badge tone="plain" icon={FlaskConical} label="Synthetic" />}
              {board.automated && <Badge tone="warn" icon={Bot} label="Looks automated" />}
              {paused && <Badge tone="warn" icon={Pause} label="Paused" />}
            </div>
            <p className="id address">
              <Text>{address}</Text>
            </p>
          </div>
        </div>
        <div className="actions">
          <Button
            look={watching ? 'quiet' : 'primary'}
            icon={watching ? undefined : Plus}
            unavailable={isPending || watch.isPending}
            onClick={() => (watching ? mutate('unwatch') : watch.mutate(board.address))}
          >
            {watching ? 'Stop watching' : 'Watch again'}
          </Button>
          {renewable && (
            <Button
              icon={RefreshCw}
              unavailable={isPending}
              onClick={() => asOwner('renew', 'to renew licences')}
            >
              Renew licences
            </Button>
          )}
          <Button
            look={paused ? 'primary' : undefined}
            icon={paused ? Play : Pause}
            unavailable={isPending}
            onClick={() => (paused ? asOwner('resume', 'to resume the agent') : mutate('pause'))}
          >
            {paused ? 'Resume agent' : 'Pause agent'}
          </Button>
        </div>
      </div>
      <Problem error={error ?? watch.error} />
    </>
  );
}
