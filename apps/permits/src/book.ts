import { keyOf, readNumbered } from '@shadowright/bus';
import { breakTally, IntegrityError, messageOf, type SealKeys } from '@shadowright/core';
import {
  lessons,
  type Origin,
  type PermitEvent,
  permitEvents,
  type ServiceContext,
  snapshotsOf,
} from '@shadowright/shared';
import pLimit from 'p-limit';
import { type Dossier, dossierSchema, fileMemory, newDossier } from './dossier.ts';
import { hideDetails, revealForLedger } from './ledger/details.ts';
import { type Draft, toEvent } from './ledger/draft.ts';
import { evolve, type PolicySource, policyFrom } from './ledger/ledger.ts';
import { owedLicenceChange, owedPause, owedPolicy } from './ledger/owed.ts';
import type { PolicyFile } from './policy-file.ts';

const SNAPSHOT_EVERY = 128;
const snapshots = snapshotsOf(dossierSchema);

export interface BookContext extends ServiceContext {
  sealKeys: SealKeys;
  policyFile: PolicyFile;
}

/**
 * One wallet's ledger and memories, kept up to date from the bus. A writer folds through entry k-1 and creates k.
 * If k is taken it reads on and decides again, so any number of replicas write one order of events.
 */
export class Book {
  readonly wallet: string;
  readonly #context: BookContext;
  readonly #origin: Origin;
  readonly #inTurn = pLimit(1);
  #dossier = newDossier();
  #snapshotAt: number | undefined;

  constructor(context: BookContext, origin: Origin) {
    this.wallet = origin.wallet;
    this.#context = context;
    this.#origin = origin;
  }

  /** As of the last read. Use it at once: it changes as the book reads on. */
  get dossier(): Dossier {
    return this.#dossier;
  }

  /** Reads everything on the bus, and writes the events that follow from it. */
  read(): Promise<Dossier> {
    return this.#inTurn(async () => {
      await this.#settle();
      return this.#dossier;
    });
  }

  /**
   * Folds the memories up to `seq`, without first looking for other writers' entries. That spares a look-up for each
   * lesson: an event from a stale ledger finds its entry taken, and a policy that was missed shows at the next `read`.
   */
  foldThrough(seq: number): Promise<Dossier> {
    return this.#inTurn(async () => {
      const isOpen = this.#snapshotAt !== undefined;
      if (!isOpen || !(await this.#readMemories(seq))) await this.#settle(seq);
      return this.#dossier;
    });
  }

  /** Appends what `decide` makes of the present state, and says whether it made anything. It may be asked again. */
  write(decide: (dossier: Dossier) => Draft | undefined | Promise<Draft | undefined>): Promise<boolean> {
    return this.#inTurn(async () => {
      for (;;) {
        await this.#settle();
        const draft = await decide(this.#dossier);
        if (!draft) return false;
        if (await this.#append(draft)) return true;
      }
    });
  }

  /** Throws an `InputError` if the documents make an impossible policy. */
  policyDraft(source: PolicySource): Draft {
    const encrypted = hideDetails(this.#context.sealKeys.secret, this.wallet, source);
    return { name: 'policy', policyId: policyFrom(source).id, encrypted };
  }

  async #settle(through = Number.POSITIVE_INFINITY): Promise<void> {
    if (this.#snapshotAt === undefined) await this.#loadSnapshot();
    do await this.#readLedger();
    while (!(await this.#readMemories(through)));
    await this.#saveSnapshot();
  }

  async #readLedger(): Promise<void> {
    const { bus } = this.#context;
    for await (const event of readNumbered(bus, permitEvents, this.wallet, this.#dossier.ledger.entries)) {
      this.#apply(event);
    }
  }

  /** False if it has to start over: another writer took an entry, or a new policy needs a new fold. */
  async #readMemories(through: number): Promise<boolean> {
    const dossier = this.#dossier;
    if (!(await this.#payOwed())) return false;
    if (dossier.tally.broken) return true;
    const last = Math.max(through, dossier.ledger.seq);
    try {
      for await (const memory of readNumbered(
        this.#context.bus,
        lessons,
        this.wallet,
        dossier.tally.memories,
        last,
      )) {
        fileMemory(dossier, memory);
        if (!(await this.#payOwed())) return false;
      }
    } catch (error) {
      if (!(error instanceof IntegrityError)) throw error;
      dossier.tally = breakTally(dossier.tally, messageOf(error));
      return this.#payOwed();
    }
    return true;
  }

  async #payOwed(): Promise<boolean> {
    const dossier = this.#dossier;
    for (let draft = this.#owed(); draft; draft = this.#owed()) {
      if (!(await this.#append(draft)) || this.#dossier !== dossier) return false;
    }
    return true;
  }

  #owed(): Draft | undefined {
    const { ledger, tally } = this.#dossier;
    // Up to the ledger's last entry, other writers have announced everything.
    if (tally.memories < ledger.seq && !tally.broken) return undefined;
    const source = owedPolicy(ledger, this.#context.policyFile, this.wallet);
    return (
      owedPause(ledger, this.#origin) ??
      owedLicenceChange(this.#dossier) ??
      (source && this.policyDraft(source))
    );
  }

  async #append(draft: Draft): Promise<boolean> {
    const { bus, clock, network } = this.#context;
    const { ledger, tally } = this.#dossier;
    const place = {
      wallet: this.wallet,
      entry: ledger.entries + 1,
      seq: Math.max(tally.memories, ledger.seq),
    };
    const event = toEvent(draft, { ...place, network, now: clock.now() });
    const created = await bus.create(permitEvents, keyOf(this.wallet, place.entry), event);
    if (created) this.#apply(event);
    return created;
  }

  #apply(event: PermitEvent): void {
    const ledger = evolve(this.#dossier.ledger, event, revealForLedger(this.#context.sealKeys.secret, event));
    if (event.type === 'shadowright.permit.policy') this.#dossier = newDossier(ledger);
    else this.#dossier.ledger = ledger;
  }

  async #loadSnapshot(): Promise<void> {
    const snapshot = await this.#context.bus.get(snapshots, this.wallet).catch((error) => {
      // A snapshot is only a short cut: one in another release's shape is made again from the facts.
      if (!(error instanceof IntegrityError)) throw error;
    });
    this.#dossier = snapshot ?? this.#dossier;
    this.#snapshotAt = versionOf(this.#dossier);
  }

  async #saveSnapshot(): Promise<void> {
    const version = versionOf(this.#dossier);
    if (version - (this.#snapshotAt ?? 0) < Math.max(SNAPSHOT_EVERY, version / 64)) return;
    this.#snapshotAt = version;
    await this.#context.bus.put(snapshots, this.wallet, this.#dossier).catch((error) => {
      this.#context.log.warn({ wallet: this.wallet }, `No snapshot was stored: ${messageOf(error)}`);
    });
  }
}

/** Rises with every memory and every entry. */
export function versionOf({ ledger, tally }: Dossier): number {
  return ledger.entries + tally.memories;
}
