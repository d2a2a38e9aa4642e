import type { WalletList } from '@shadowright/shared/api';
import { CircleAlert, Hourglass, Pause } from 'lucide-react';
import type { ReactNode } from 'react';
import { useStatus } from '../api/queries.ts';
import { walletLink } from '../route.ts';
import { Avatar } from '../ui/avatar.tsx';
import { Badge, CATEGORY_ICONS, STATE_BADGES } from '../ui/badge.tsx';
import { Calls } from '../ui/calls.tsx';
import { useSteady } from '../ui/steady.ts';
import { Ago, Id, useWalletName } from '../ui/text.tsx';
import { CATEGORY_WORDS } from '../words/categories.ts';
import { capitalised, count, percent, score } from '../words/format.ts';

type Wallet = WalletList['wallets'][number];

export function WalletTable({ wallets }: { wallets: Wallet[] }): ReactNode {
  const steady = useSteady(wallets, ({ address }) => address);
  return (
    <table className="wallets">
      <thead>
        <tr>
          <th scope="col">Wallet</th>
          <th scope="col">Licences</th>
          <th scope="col">Predicted right</th>
          <th scope="col">Last activity</th>
        </tr>
      </thead>
      <tbody>
        {steady.map((wallet) => (
          <WalletRow key={wallet.address} wallet={wallet} />
        ))}
      </tbody>
    </table>
  );
}

function WalletRow({ wallet }: { wallet: Wallet }): ReactNode {
  const { address, calls, lastActivityAt } = wallet;
  const notes = [wallet.synthetic && 'Synthetic', wallet.automated && 'Looks automated'].filter(Boolean);
  return (
    <tr>
      <th scope="row">
        <div className="identity">
          <Avatar address={address} />
          <div>
            <a href={walletLink(address)}>
              <bdi>{useWalletName(wallet)}</bdi>
            </a>
            <p className="small">
              {wallet.name && <Id>{address}</Id>}
              {wallet.name && notes.length > 0 && ' · '}
              {notes.join(' · ')}
            </p>
          </div>
        </div>
      </th>
      <td>
        <div className="badges">
          <Licences {...wallet} />
        </div>
      </td>
      <td>
        <Calls calls={calls} />
        <p className="small">{calls.length > 0 ? score(calls) : 'No calls yet'}</p>
      </td>
      <td>
        {lastActivityAt === null ? 'None yet' : <Ago at={lastActivityAt} />}
        <p className="small">{count(wallet.memories, 'decision')}</p>
      </td>
    </tr>
  );
}

function Licences({ progress, paused, licences }: Wallet): ReactNode {
  const chainProblem = useStatus().data?.chainProblem;
  if (progress?.phase === 'halted') return <Badge tone="bad" icon={CircleAlert} label="Halted" />;
  if (paused) return <Badge tone="warn" icon={Pause} label="Paused" />;
  if (progress?.phase === 'backfilling') {
    return (
      <label className="small">
        Reading history, {percent(progress.share)}
        <progress value={progress.share} />
      </label>
    );
  }
  const held = licences.filter(({ state }) => state === 'licensed');
  if (held.length === 0) return <span className="muted">None held</span>;
  if (chainProblem) return <Badge {...STATE_BADGES.held} />;
  return held.map(({ category, lapsed }) =>
    lapsed ? (
      <Badge key={category} tone="warn" icon={Hourglass} label={`${CATEGORY_WORDS[category].name} lapsed`} />
    ) : (
      <Badge
        key={category}
        tone="good"
        icon={CATEGORY_ICONS[category]}
        label={capitalised(CATEGORY_WORDS[category].activity)}
      />
    ),
  );
}
