import { keyOf, setAside } from '@shadowright/bus';
import { hideDetails, InputError, IntegrityError, type SavedControls } from '@shadowright/core';
import {
  ARCHIVE_KEY,
  discoveries,
  lessons,
  type Origin,
  origins,
  type PendingStart,
  pendingStarts,
  type ServiceContext,
  watches,
  whichPredictor,
} from '@shadowright/shared';
import type { StoredControls } from '../layout/controls.ts';
import type { PackedHistory } from '../packed-history.ts';
import type { VerifiedLicence } from '../portable/verify-licence.ts';
import { walrusSettingsOf } from '../settings.ts';
import { inheritDecisions, inheritGrant, inheritLessons } from './inherit.ts';

const SET_ASIDE_BY = 'restore';

/** What Walrus has of a wallet. */
export interface Restored {
  history: PackedHistory;
  controls: StoredControls | undefined;
  /** The era that it comes from. */
  follows: number;
  /** The agent's acts among the memories after a gap, which will be judged again. */
  agentDigests: readonly string[];
}

/**
 * The one place where a wallet starts: new, imported from a file, or restored from Walrus.
 *
 * Every start is the same steps: the origin, which only one start can create; the wallet's past; then the watch, on
 * which the observer takes it up. A start that cannot finish at once leaves a `pendingStarts` note until it has.
 */
export class WalletStarter {
  readonly #context: ServiceContext;

  constructor(context: ServiceContext) {
    this.#context = context;
  }

  /** Starts a wallet or takes it up again. False if Walrus may have its history, which the judge then restores first. */
  async watch(wallet: string, name: string | null = null): Promise<boolean> {
    const { bus } = this.#context;
    await this.#allowAgain(wallet);
    // A discovery is noted after its pending starts, so reading it first misses none of them.
    const isDiscovered = await this.hasDiscovered();
    const pending = await bus.get(pendingStarts, wallet);
    if (pending?.importing)
      throw new InputError(`The import of ${wallet} has not finished. Run "shadowright import" again.`);
    if (pending || !(isDiscovered || (await bus.get(origins, wallet)))) {
      await this.#postpone(wallet, { ...pending, name });
      return false;
    }
    await this.#createNewOrigin(wallet);
    await bus.put(watches, wallet, { wallet, name });
    return true;
  }

  /**
   * Starts a wallet from a verified licence. Under another predictor than the one that earned it, the decisions
   * are replayed. If it is cut short, the wallet stays unwatched, and the same licence completes it.
   */
  async import(licence: VerifiedLicence): Promise<{ replayed: boolean; predictor: string }> {
    const { bus, network } = this.#context;
    const { wallet, memories, head } = licence;
    if (licence.network !== network)
      throw new InputError(`The licence is for ${licence.network}, and this instance runs on ${network}.`);
    const known = new IntegrityError(
      `${wallet} already has a history here, and an import cannot replace it.`,
    );
    const [origin, pending] = await Promise.all([bus.get(origins, wallet), bus.get(pendingStarts, wallet)]);
    if (origin && pending?.importing !== head) throw known;

    const { name: predictor } = await bus.ask(whichPredictor, {});
    const inherited = origin?.inherited ?? (licence.predictor === predictor ? memories.count : 0);
    if (!origin) {
      await this.#allowAgain(wallet);
      await this.#postpone(wallet, { ...pending, importing: head });
      if (!(await this.#createOrigin(wallet, { source: 'import', inherited }, licence.saved))) {
        // Another start came first. Unless that is an import too, the judge finishes it.
        if ((await bus.get(origins, wallet))?.source !== 'import')
          await this.#postpone(wallet, { ...pending, importing: null });
        throw known;
      }
    }
    await (inherited > 0 ? inheritLessons : inheritDecisions)(bus, memories);
    await this.#finish(wallet);
    return { replayed: inherited === 0, predictor };
  }

  /** Whether every wallet on Walrus has an origin or a pending start. True where there is no Walrus. */
  async hasDiscovered(): Promise<boolean> {
    const { bus, env } = this.#context;
    const settings = walrusSettingsOf(env);
    return !settings || (await bus.get(discoveries, ARCHIVE_KEY))?.accountId === settings.accountId;
  }

  /** Leaves a pending start for a wallet that Walrus has and the bus has not. */
  async discover(wallet: string): Promise<void> {
    const { bus } = this.#context;
    if (this.#context.forgotten.find(wallet) || (await bus.get(origins, wallet))) return;
    const pending = await bus.get(pendingStarts, wallet);
    if (!pending) await this.#postpone(wallet, {});
  }

  /** Finishes a pending start that needs nothing from Walrus. False if it has to be restored. */
  async finishWithoutRestore(wallet: string, isOnWalrus: boolean): Promise<boolean> {
    const { bus } = this.#context;
    // A recall removes lapsed blobs from the listing, so a history that was refused can later look like none.
    const hasHistory = isOnWalrus || (await bus.get(setAside, asideKey(wallet))) !== undefined;
    if (!hasHistory) await this.#createNewOrigin(wallet);
    const origin = await bus.get(origins, wallet);
    if (!origin || (origin.inherited > 0 && !(await bus.get(lessons, keyOf(wallet, origin.inherited)))))
      return false;
    await this.#finish(wallet);
    return true;
  }

  /** Starts a wallet from Walrus, or completes a restore that a crash cut short. `onOrigin` runs before the past is copied. */
  async restore(wallet: string, restored: Restored, onOrigin: () => Promise<void>): Promise<void> {
    const { bus, clock } = this.#context;
    const { history, controls, follows, agentDigests } = restored;
    const inherited = history.count;
    for (const digest of agentDigests) await inheritGrant(bus, wallet, digest);
    // The new era must be the latest, even if this machine's clock is behind the last one's.
    const at = Math.max(follows + 1, clock.now());
    await this.#createOrigin(
      wallet,
      { at, source: 'restore', inherited, follows, since: controls?.since },
      controls,
    );
    const origin = await bus.get(origins, wallet);
    if (origin?.source !== 'restore' || origin.inherited !== inherited)
      throw new Error(`${wallet} was started in another way during its restore.`);
    await onOrigin();
    await inheritLessons(bus, history);
    await this.#finish(wallet);
  }

  /** Shows the operator why a wallet has not started, until it does. */
  refuse(wallet: string, reason: string): Promise<void> {
    const { bus, clock } = this.#context;
    const aside = { consumer: SET_ASIDE_BY, kind: pendingStarts.kind, key: wallet, reason, at: clock.now() };
    return bus.put(setAside, asideKey(wallet), aside);
  }

  /** Lets the bus hold a forgotten wallet again. */
  async #allowAgain(wallet: string): Promise<void> {
    const { forgotten } = this.#context;
    const tombstone = forgotten.find(wallet) && (await forgotten.read(wallet));
    if (tombstone?.state === 'purging')
      throw new InputError(`${wallet} is still being forgotten. Try again in a moment.`);
    if (tombstone?.state === 'forgotten')
      await forgotten.write(wallet, { ...tombstone, state: 'watched-again' });
  }

  /** Which of a forgotten wallet's transactions were an agent's is no longer known, so none of them counts. */
  #createNewOrigin(wallet: string): Promise<boolean> {
    const { clock, forgotten } = this.#context;
    return this.#createOrigin(
      wallet,
      forgotten.find(wallet) ? { source: 'forgotten', since: clock.now() } : { source: 'watch' },
    );
  }

  #postpone(wallet: string, pending: Partial<PendingStart>): Promise<void> {
    return this.#context.bus.put(pendingStarts, wallet, { wallet, name: null, importing: null, ...pending });
  }

  #createOrigin(
    wallet: string,
    origin: Pick<Origin, 'source'> & Partial<Origin>,
    saved?: SavedControls,
  ): Promise<boolean> {
    const { bus, clock, keys, forgotten } = this.#context;
    // An era that is no later than the tombstone would be removed from Walrus.
    const at = Math.max(clock.now(), (forgotten.find(wallet)?.at ?? 0) + 1);
    const controls = saved && hideDetails(keys.sealKeys().secret, wallet, saved);
    return bus.create(origins, wallet, { wallet, at, inherited: 0, controls, ...origin });
  }

  async #finish(wallet: string): Promise<void> {
    const { bus } = this.#context;
    const name =
      (await bus.get(pendingStarts, wallet))?.name ?? (await bus.get(watches, wallet))?.name ?? null;
    await bus.put(watches, wallet, { wallet, name });
    if (await bus.get(setAside, asideKey(wallet))) await bus.remove(setAside, asideKey(wallet));
    await bus.remove(pendingStarts, wallet);
  }
}

function asideKey(wallet: string): string {
  return `${SET_ASIDE_BY}.${wallet}`;
}
