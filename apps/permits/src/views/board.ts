import { keyOf } from '@shadowright/bus';
import { boardOf, controlsOf, lapseOf, newWalletState } from '@shadowright/core';
import { archiveStatus, findings, progress, seals } from '@shadowright/shared';
import type { BoardView, WalletList } from '@shadowright/shared/api';
import type { Caller } from '../access/caller.ts';
import type { Needs } from '../parts.ts';
import { summaries } from '../streams.ts';
import { areControlsOnWalrus } from '../wallets/controls.ts';
import { nameOf, namesOf } from '../wallets/directory.ts';
import { summarise } from '../wallets/summary.ts';
import type { Wallet } from '../wallets/wallet.ts';

export type BoardNeeds = Needs<'bus' | 'clock' | 'directory' | 'network'>;

const NOTHING_YET = summarise('', newWalletState());

async function walletFacts(
  { bus, directory, network }: BoardNeeds,
  address: string,
): Promise<Omit<WalletFacts, 'paused'>> {
  const [note, finding] = await Promise.all([
    bus.get(progress, address),
    directory.index.get(address)?.isAutomated ? bus.get(findings, address) : undefined,
  ]);
  return {
    address,
    name: nameOf(directory, address),
    synthetic: network === 'sandbox',
    progress: note ?? null,
    automated: finding?.verdict === 'bot' ? finding.reasons : null,
  };
}
type WalletFacts = Pick<BoardView, 'address' | 'name' | 'synthetic' | 'paused' | 'progress' | 'automated'>;

export async function boardView(needs: BoardNeeds, wallet: Wallet): Promise<BoardView> {
  const { bus, clock, directory, network } = needs;
  const { address } = wallet;
  const [live, walrus, facts] = await Promise.all([
    wallet.read(),
    bus.get(archiveStatus, address),
    walletFacts(needs, address),
  ]);
  const state = { ...live };
  const { tally, ledger } = state;
  const board = boardOf(address, tally, ledger.policy);
  const controls = controlsOf(ledger, namesOf(directory, address));
  const seal = await bus.get(seals, keyOf(address, tally.memories + 1));
  return {
    ...board,
    ...facts,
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
      ? { ...walrus, pending: walrus.pending + Number(!areControlsOnWalrus(controls, walrus)) }
      : null,
  };
}

export async function walletList(
  needs: BoardNeeds,
  caller: Caller,
  query: { search: string; offset: number; limit: number },
): Promise<WalletList> {
  const { directory } = needs;
  const text = query.search.trim().toLowerCase();
  const { wallets, total } = directory.index.search({
    ...query,
    text,
    also: text ? directory.names.whereOwn(({ name }) => name.toLowerCase().includes(text)) : [],
    only: caller.role === 'operator' ? null : caller.wallet,
  });
  return { wallets: await Promise.all(wallets.map((wallet) => listedWallet(needs, wallet))), total };
}

async function listedWallet(needs: BoardNeeds, wallet: string): Promise<WalletList['wallets'][number]> {
  const [facts, summary = NOTHING_YET] = await Promise.all([
    walletFacts(needs, wallet),
    needs.bus.get(summaries, wallet),
  ]);
  const { memories, hits, agentActs, calls, lastActivityAt, paused, licences } = summary;
  return {
    ...facts,
    ...{ memories, hits, agentActs, calls, lastActivityAt, paused },
    licences: licences.map(({ category, state, lapse }) => {
      return { category, state, lapsed: lapse !== null && lapse.lapsesAt <= needs.clock.now() };
    }),
  };
}
