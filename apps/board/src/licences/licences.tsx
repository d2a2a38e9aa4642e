import './licences.css';
import type { Rules } from '@shadowright/core';
import type { BoardView, PolicyView } from '@shadowright/shared/api';
import type { ReactNode } from 'react';
import { useLive } from '../api/queries.ts';
import { useStops } from '../wallet/context.ts';
import { count } from '../words/format.ts';
import { LicenceCard } from './licence-card.tsx';

const ORDER = { licensed: 0, shadowing: 1, locked: 2 };

export function Licences({ board }: { board: BoardView }): ReactNode {
  const policy = useLive<PolicyView>(`/wallets/${board.address}/policy`).data?.effective;
  const usable = useStops().length === 0;
  return (
    <section className="licences" aria-label="Licences">
      {board.licences
        .toSorted((a, b) => ORDER[a.state] - ORDER[b.state])
        .map((licence) => (
          <LicenceCard key={licence.category} address={board.address} licence={licence} usable={usable} />
        ))}
      <div className="licence key">
        <h3>How a licence is earned</h3>
        <p>{policy && describeRules(Object.values(policy.rules))}</p>
        <p>“Proven accuracy” is the least that the latest calls support, with 95% confidence.</p>
      </div>
    </section>
  );
}

function describeRules(rules: Rules[]): string {
  const sentences = rules
    .filter(({ never }) => !never)
    .map(({ hitsNeeded, window, probation, liveOnly }) => {
      const comeback = probation > 0 ? `, and winning it back takes ${count(probation, 'hit')} in a row` : '';
      return `${count(hitsNeeded, liveOnly ? 'live hit' : 'hit')} in the last ${count(window, 'call')}. One miss revokes it${comeback}.`;
    });
  const [only, ...others] = new Set(sentences);
  return only && others.length === 0
    ? only
    : 'This wallet’s policy sets the rules for each category. One miss revokes a licence.';
}
