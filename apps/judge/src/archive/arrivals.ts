import { keyOf } from '@shadowright/bus';
import { HOUR } from '@shadowright/core';
import {
  completeArrival,
  type Findings,
  inheritGrants,
  inheritLessons,
  latestEra,
  RelayerClient,
  setArrivalAside,
  verifiedRecall,
} from '@shadowright/memory';
import { ARCHIVE_KEY, arrivals, lessons, type Origin, origins, surveys } from '@shadowright/shared';
import pLimit from 'p-limit';
import type { Archive } from './archive.ts';
import { repeat } from './repeat.ts';

/** Notes an arrival for each wallet that Walrus has and the bus has not. The catalogue should be fresh. */
export async function survey({ bus, catalogue, register, settings }: Archive): Promise<void> {
  const unknown = [...catalogue.wallets()].filter((wallet) => !register.find(wallet));
  await pLimit(64).map(unknown, async (wallet) => {
    if (wallet === settings.delegate.toSuiAddress() || (await bus.get(origins, wallet))) return;
    if (!(await bus.get(arrivals, wallet)))
      await bus.put(arrivals, wallet, { wallet, name: null, importing: null });
  });
  await bus.put(surveys, ARCHIVE_KEY, { accountId: settings.accountId });
}

/** Begins each arriving wallet: from its history if Walrus has one, and otherwise anew. */
export class Reception {
  readonly #archive: Archive;
  readonly #inHand = new Set<string>();
  readonly #onBus = pLimit(64);
  readonly #recalling = pLimit(2);

  constructor(archive: Archive) {
    this.#archive = archive;
  }

  open(): Promise<void> {
    const { bus, lease } = this.#archive;
    return bus.mirror(arrivals, (wallet, arrival) => arrival && this.#receive(wallet), lease);
  }

  #receive(wallet: string): void {
    if (this.#inHand.has(wallet)) return;
    this.#inHand.add(wallet);
    const { bus, clock, lease } = this.#archive;
    const step = async (): Promise<'done'> => {
      while ((await this.#onBus(() => bus.get(arrivals, wallet)))?.importing === null) {
        if (await this.#admit(wallet)) await this.#onBus(() => completeArrival(bus, wallet));
        else await clock.sleep(HOUR, lease);
      }
      this.#inHand.delete(wallet);
      return 'done';
    };
    // It fails only when the lease ends, and the next holder finds the arrival again.
    repeat(this.#archive, step).catch(() => {});
  }

  /** False if Walrus has lost part of the history. */
  async #admit(wallet: string): Promise<boolean> {
    const { bus, clock, catalogue } = this.#archive;
    const origin = await this.#onBus(() => bus.get(origins, wallet));
    if (!origin && catalogue.shelvesOf(wallet).length === 0) {
      await this.#onBus(() =>
        bus.create(origins, wallet, { wallet, at: clock.now(), source: 'watch', inherited: 0 }),
      );
      return true;
    }
    const isComplete =
      origin && (origin.inherited === 0 || (await bus.get(lessons, keyOf(wallet, origin.inherited))));
    return isComplete ? true : this.#recalling(() => this.#restore(wallet, origin));
  }

  /** With an origin, it completes a restore that a crash cut short. */
  async #restore(wallet: string, begun: Origin | undefined): Promise<boolean> {
    const { bus, clock, catalogue, register, line, lease, settings, log } = this.#archive;
    const client = new RelayerClient(line, 'restore', lease);
    await catalogue.refresh(client);
    const shelves = catalogue.shelvesOf(wallet).filter(({ era }) => era.at <= (begun?.follows ?? era.at));
    const findings = await verifiedRecall(client, shelves, { through: begun?.inherited });
    if (findings.isLoss && (begun || !settings.replaysLost)) {
      await this.#refuse(wallet, findings);
      return false;
    }

    const { memories, stranded, copies } = findings;
    const inherited = memories.length;
    await inheritGrants(bus, stranded);
    // The new era must be the latest, even if this machine's clock is behind the last one's.
    const follows = latestEra(shelves)?.at ?? 0;
    const at = Math.max(follows + 1, clock.now());
    if (
      !begun &&
      !(await bus.create(origins, wallet, { wallet, at, source: 'restore', inherited, follows }))
    ) {
      throw new Error(`${wallet} was begun by someone else during its restore.`);
    }
    const holdings = register.of(wallet);
    const kept = copies.filter(({ from }) => from <= inherited);
    holdings.add(kept.map((copy) => ({ ...copy, to: Math.min(copy.to, inherited) })));
    await register.save(holdings);
    await inheritLessons(bus, memories);
    log.info(
      { wallet, memories: inherited, points: client.points },
      'Restored from Walrus Memory, and paused.',
    );
    return true;
  }

  async #refuse(wallet: string, { problem }: Findings): Promise<void> {
    const { bus, clock, log } = this.#archive;
    const reason = `Not restored from Walrus Memory. ${problem} Import the wallet from a file, or set MEMWAL_REPLAY_LOST=true to judge the rest again from the chain.`;
    log.error({ wallet }, reason);
    await setArrivalAside(bus, wallet, reason, clock.now());
  }
}
