import { keyOf } from '@shadowright/bus';
import { boardOf } from '@shadowright/core';
import { archiveStatus, type Summary, seals, type Watch } from '@shadowright/shared';
import type { BoardView, WalletList } from '@shadowright/shared/api';
import type { Book } from './book.ts';
import { newDossier } from './dossier.ts';
import { lapseAt, termOf } from './ledger/lapse.ts';
import type { Permits } from './permits.ts';
import { summarise } from './summary.ts';

const NOTHING_YET = summarise('', newDossier());

function walletFacts({ directory, network }: Permits, address: string): Omit<WalletFacts, 'paused'> {
  return {
    address,
    name: directory.watches.get(address)?.name ?? null,
    synthetic: network === 'sandbox',
    progress: directory.progress.get(address) ?? null,
    automated: directory.automated.get(address) ?? null,
  };
}
type WalletFacts = Pick<BoardView, 'address' | 'name' | 'synthetic' | 'paused' | 'progress' | 'automated'>;

export async function boardView(permits: Permits, book: Book): Promise<BoardView> {
  const { bus, clock, directory, network } = permits;
  const { wallet } = book;
  const [live, walrus] = await Promise.all([book.read(), bus.get(archiveStatus, wallet)]);
  const dossier = { ...live };
  const { tally, ledger } = dossier;
  const board = boardOf(wallet, tally, ledger.policy);
  const seal = await bus.get(seals, keyOf(wallet, tally.memories + 1));
  return {
    ...board,
    ...walletFacts(permits, wallet),
    network,
    watching: directory.watches.has(wallet),
    paused: ledger.paused,
    policyId: ledger.policy.id,
    licences: board.licences.map((licence) => {
      const term = termOf(dossier, licence.category);
      return { ...licence, lapse: term && lapseAt(term, clock.now()) };
    }),
    sealed: seal ? { seq: seal.seq, commitment: seal.commitment, sealedAt: seal.sealedAt } : null,
    walrus: walrus ?? null,
  };
}

export function walletList(
  permits: Permits,
  query: { search: string; offset: number; limit: number },
): WalletList {
  const { directory, clock } = permits;
  const search = query.search.trim().toLowerCase();
  const matches = ({ wallet, name }: Watch): boolean =>
    wallet.includes(search) || !!name?.toLowerCase().includes(search);
  const found = [...directory.watches.values()].filter(matches).map(({ wallet }) => {
    const summary: Summary = directory.summaries.get(wallet) ?? NOTHING_YET;
    // A wallet with no activity yet was probably added a moment ago, and comes first.
    return { wallet, summary, rank: summary.lastActivityAt ?? Number.MAX_SAFE_INTEGER };
  });
  const page = found.sort((a, b) => b.rank - a.rank).slice(query.offset, query.offset + query.limit);
  const wallets = page.map(
    ({ wallet, summary: { memories, hits, agentActs, calls, lastActivityAt, paused, licences } }) => ({
      ...walletFacts(permits, wallet),
      ...{ memories, hits, agentActs, calls, lastActivityAt, paused },
      licences: licences.map(({ category, state, lapse }) => {
        return { category, state, lapsed: lapse !== null && lapse.lapsesAt <= clock.now() };
      }),
    }),
  );
  return { wallets, total: found.length };
}
