import './restore.css';
import type { BoardView, RestoredBoard, RestoreProgress } from '@shadowright/shared/api';
import { CloudDownload, CloudOff } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useAct } from '../api/act.ts';
import { useLive, useStatus } from '../api/queries.ts';
import { request } from '../api/request.ts';
import { Button } from '../ui/button.tsx';
import { Figure, Panel } from '../ui/layout.tsx';
import { Empty, Problem } from '../ui/states.tsx';
import { useWallet } from '../wallet/context.ts';
import { count, date, number } from '../words/format.ts';
import { Comparison } from './comparison.tsx';

const SLOW_MS = 4000;

export function Restore(): ReactNode {
  const { address, walrus } = useWallet().board;
  const configured = useStatus().data?.walrus ?? true;
  const restore = useAct(async () => {
    const restored = await request<RestoredBoard>(`/wallets/${address}/restore`, { method: 'POST' });
    // Kept as it is now, or the two boards would drift apart on screen with each new decision.
    return { restored, running: await request<BoardView>(`/wallets/${address}/board`) };
  });
  if (!configured) {
    return (
      <Panel title="Restore from Walrus">
        <Empty icon={CloudOff} title="Walrus Memory is not set up">
          Memories are kept on this instance only. Set <code>MEMWAL_PRIVATE_KEY</code> and{' '}
          <code>MEMWAL_ACCOUNT_ID</code>, then start Shadowright again.
        </Empty>
      </Panel>
    );
  }
  const button = (
    <Button variant="primary" icon={CloudDownload} act={restore} onClick={() => restore.run()}>
      Restore from Walrus
    </Button>
  );
  return (
    <>
      <Panel title="Rebuild this board from Walrus alone" aside={button}>
        <div className="body">
          <p className="muted">
            A new client fetches this wallet’s memories from Walrus Memory, checks their chain of hashes and
            works the licences out again. If the two boards match, the licences do not depend on this machine.
          </p>
          <dl className="figures">
            <Figure label="On Walrus" value={number(walrus?.stored ?? 0)} />
            <Figure label="On their way" value={number(walrus?.pending ?? 0)} />
            {walrus?.expiresAt && (
              <Figure label="Stored until" value={date(walrus.expiresAt)} note="unless written again" />
            )}
          </dl>
          {restore.pending && <Progress address={address} />}
          <Problem error={restore.error} />
        </div>
      </Panel>
      <div aria-live="polite">{restore.answer && <Comparison {...restore.answer} />}</div>
    </>
  );
}

function Progress({ address }: { address: string }): ReactNode {
  const { data } = useLive<RestoreProgress>(`/wallets/${address}/restore`, {
    refetchInterval: 400,
    gcTime: 0,
  });
  const [slow, setSlow] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSlow(true), SLOW_MS);
    return () => clearTimeout(timer);
  }, []);
  const counted = data?.running && data.total > 0 ? data : undefined;
  return (
    <label className="small">
      {counted
        ? `Recalled ${number(counted.done)} of ${count(counted.total, 'memory', 'memories')}`
        : 'Asking Walrus Memory…'}
      {slow && (
        <p role="status">
          This is taking a while. Walrus Memory answers only so many requests a minute, and the restore waits
          its turn.
        </p>
      )}
      <progress value={counted?.done} max={counted?.total} />
    </label>
  );
}
