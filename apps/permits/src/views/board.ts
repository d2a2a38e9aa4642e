import { keyOf } from '@shadowright/bus';
import { boardOf, lapseOf, newWalletState } from '@shadowright/core';
import { archiveStatus, seals, type Watch } from '@shadowright/shared';
import type { BoardView, WalletList } from '@shadowright/shared/api';
import { type Caller, maySee } from '../access/caller.ts';
import type { Needs } from '../parts.ts';
import type { Summary } from '../streams.ts';
import { areControlsOnWalrus } from '../wallets/controls.ts';
import { nameOf } from '../wallets/directory.ts';
import { summarise } from '../wallets/summary.ts';
import type { Wallet } from '../wallets/wallet.ts';

export type BoardNeeds = Needs<'bus' | 'clock' | 'directory' | 'network'>;

const NOTHING_YET = summarise('', newWalletState());

function walletFacts({ directory, network }: BoardNeeds, address: string): Omit<WalletFacts, 'paused'> {
  return {
    address,
    name: nameOf(directory, address),
    synthetic: network === 'sandbox',
    progress: directory.progress.get(address) ?? null,
    automated: directory.automated.get(address) ?? null,
  };
}
type WalletFacts = Pick<BoardView, 'address' | 'name' | 'synthetic' | 'paused' | 'progress' | 'automated'>;

export async function boardView(needs: BoardNeeds, wallet: Wallet): Promise<BoardView> {
  const { bus, clock, directory, network } = needs;
  const { address } = wallet;
  const [live, walrus] = await Promise.all([wallet.read(), bus.get(archiveStatus, address)]);
  const state = { ...live };
  const { tally, ledger } = state;
  const board = boardOf(address, tally, ledger.policy);
  const seal = await bus.get(seals, keyOf(address, tally.memories + 1));
  return {
    ...board,
    ...walletFacts(needs, address),
    network,
    watching: directory.watches.has(address),
    paused: ledger.paused,
    policyId: ledger.policy.id,
    licences: board.licences.map((licence) => ({
      ...licence,
      lapse: lapseOf(state, licence.category, clock.now()),
    })),
    sealed: seal ? { seq: seal.seq, commitment: seal.commitment, sealedAt: seal.sealedAt } : null,
    // Controls that a restore would not bring back yet count as one more write on its way.
    walrus: walrus
      ? { ...walrus, pending: walrus.pending + Number(!areControlsOnWalrus(ledger, walrus)) }
      : null,
  };
}

export function walletList(
  needs: BoardNeeds,
  caller: Caller,
  query: { search: string; offset: number; limit: number },
): WalletList {
  const { directory, clock } = needs;
  const search = query.search.trim().toLowerCase();
  const matches = ({ wallet }: Watch): boolean =>
    maySee(caller, wallet) &&
    (wallet.includes(search) || !!nameOf(directory, wallet)?.toLowerCase().includes(search));
  const found = [...directory.watches.values()].filter(matches).map(({ wallet }) => {
    const summary: Summary = directory.summaries.get(wallet) ?? NOTHING_YET;
    // A wallet with no activity yet was probably added a moment ago, and comes first.
    return { wallet, summary, rank: summary.lastActivityAt ?? Number.MAX_SAFE_INTEGER };
  });
  const page = found.sort((a, b) => b.rank - a.rank).slice(query.offset, query.offset + query.limit);
  const wallets = page.map(
    ({ wallet, summary: { memories, hits, agentActs, calls, lastActivityAt, paused, licences } }) => ({
      ...walletFacts(needs, wallet),
      ...{ memories, hits, agentActs, calls, lastActivityAt, paused },
      licences: licences.map(({ category, state, lapse }) => {
        return { category, state, lapsed: lapse !== null && lapse.lapsesAt <= clock.now() };
      }),
    }),
  );
  return { wallets, total: found.length };
}
