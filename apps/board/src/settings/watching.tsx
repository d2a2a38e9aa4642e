import { type ReactNode, useState } from 'react';
import { send } from '../api/request.ts';
import { accepted } from '../api/watch.ts';
import { WatchAgain } from '../home/headline.tsx';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Panel } from '../ui/layout.tsx';
import { ActButton, OrderButton } from '../wallet/buttons.tsx';
import { useWallet } from '../wallet/context.ts';

export function Watching(): ReactNode {
  const { address, path, board } = useWallet();
  const [asking, setAsking] = useState(false);
  const forget = async (): Promise<void> => {
    await send(`${path}?forget=true`, { method: 'DELETE' });
    accepted.set(accepted.get().filter((other) => other !== address));
  };
  return (
    <Panel title="Watching">
      <div className="body">
        <p className="muted">
          {board.watching
            ? 'Shadowright reads this wallet’s transactions. If you stop that, it keeps what it has learned and allows your agent nothing.'
            : 'This wallet is not being watched, so your agent is allowed nothing. What was learned is kept.'}
        </p>
        <div className="buttons">
          {board.watching ? (
            <OrderButton route="" method="DELETE">
              Stop watching
            </OrderButton>
          ) : (
            <WatchAgain />
          )}
          <Button variant="danger" onClick={() => setAsking(true)}>
            Forget this wallet…
          </Button>
        </div>
      </div>
      {asking && (
        <Dialog title="Forget this wallet?" onClose={() => setAsking(false)}>
          <p>
            This deletes all that this Shadowright holds about the wallet: its memories, chores, limits, names
            and agents. It cannot be undone. Your coins are not touched.
          </p>
          <div className="buttons">
            <Button onClick={() => setAsking(false)}>Keep it</Button>
            <ActButton variant="danger" perform={forget} done="The wallet is forgotten.">
              Forget it
            </ActButton>
          </div>
        </Dialog>
      )}
    </Panel>
  );
}
