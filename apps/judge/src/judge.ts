import { keyOf } from '@shadowright/bus';
import {
  DAY,
  type Decision,
  IntegrityError,
  type Memory,
  openSeal,
  type Predecessor,
  type Seal,
  type SealKeys,
  writeLesson,
} from '@shadowright/core';
import {
  decisions,
  findRefusal,
  grantedDigests,
  lessons,
  type Origin,
  origins,
  type ServiceContext,
  seals,
} from '@shadowright/shared';
import { knownName } from '@shadowright/sui';
import { LRUCache } from 'lru-cache';
import { AwaitedSeals } from './awaited-seals.ts';
import { timingOf } from './timing.ts';

/** How far a checkpoint's time may lag the clock of permits. */
const CLOCK_MARGIN_MS = 30_000;

/** Compares each decision with its sealed prediction, and publishes the lesson. */
export class Judge {
  readonly #context: ServiceContext;
  readonly #keys: SealKeys;
  /** Each busy wallet's last memory, which spares the next one a look-up. */
  readonly #latest = new LRUCache<string, Predecessor>({ max: 2048 });
  readonly #awaited = new AwaitedSeals();

  constructor(context: ServiceContext) {
    this.#context = context;
    context.forgotten.dropFrom(this.#latest);
    this.#keys = context.keys.sealKeys();
  }

  async onDecision(decision: Decision): Promise<void> {
    const { wallet, seq } = decision;
    const lookUp = (): Promise<Seal | undefined> => this.#context.bus.get(seals, keyOf(wallet, seq));
    const seal = await this.#awaited.get(wallet, seq, lookUp);
    if (seal) await this.#publishLesson(decision, seal);
  }

  async onSeal(seal: Seal): Promise<void> {
    if (this.#awaited.give(seal)) return;
    const decision = await this.#context.bus.get(decisions, keyOf(seal.wallet, seal.seq));
    if (decision) await this.#publishLesson(decision, seal);
  }

  async #publishLesson(decision: Decision, seal: Seal): Promise<void> {
    const { bus } = this.#context;
    const { wallet, seq } = decision;
    const origin = await bus.get(origins, wallet);
    if (!origin) throw new IntegrityError('This wallet was never watched.');
    const latest = this.#latest.get(wallet);
    if (latest && latest.seq >= seq) return;
    const [previous, whose] = await Promise.all([
      seq === 1 || latest?.seq === seq - 1 ? latest : bus.get(lessons, keyOf(wallet, seq - 1)),
      this.#whoseAct(decision, origin),
    ]);
    // The previous lesson exists, since the seal names it, but a NATS replica may not have it yet.
    if (seq > 1 && !previous) throw new Error(`Lesson ${seq - 1} cannot be read yet.`);
    const timing = timingOf({ watchedAt: origin.at, sealedAt: seal.sealedAt, decidedAt: decision.at });
    const opened = openSeal(seal, this.#keys);
    const facts = { decision, binding: seal, seal: opened, previous, era: origin.at, timing, ...whose };
    const memory = writeLesson(facts, knownName);
    const { hash, digest, at, action } = memory;
    // Another replica's memory of the same decision may differ, and then that is the one to follow.
    if (await bus.create(lessons, keyOf(wallet, seq), memory))
      this.#latest.set(wallet, { seq, hash, digest, at, action });
  }

  async #whoseAct(
    { wallet, digest, at, allowance }: Decision,
    origin: Origin,
  ): Promise<Pick<Memory, 'byAgent' | 'refused'>> {
    const { bus } = this.#context;
    // Nothing was checked before the wallet was watched. The day's margin is for clocks that disagree.
    if (origin.source === 'watch' && at < origin.at - DAY) return { byAgent: allowance !== undefined };
    const [granted, refusal] = await Promise.all([
      bus.get(grantedDigests, `${wallet}.${digest}`),
      findRefusal(bus, wallet, digest),
    ]);
    // Only a spender can use an allowance, so a spend is never the owner's by default. Grants made elsewhere are unknown.
    if (allowance && !granted && refusal?.verdict !== 'approved')
      return { byAgent: true, ...(at >= origin.at && { refused: 'deny' }) };
    if (granted || !refusal || refusal.verdict === 'approved') return { byAgent: granted !== undefined };
    const wasOnChain = at < refusal.at - CLOCK_MARGIN_MS;
    return wasOnChain ? { byAgent: false } : { byAgent: true, refused: refusal.verdict };
  }
}
