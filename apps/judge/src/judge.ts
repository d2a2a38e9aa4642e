import { keyOf } from '@shadowright/bus';
import {
  DAY,
  type Decision,
  IntegrityError,
  type Memory,
  openSeal,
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
import { timingOf } from './timing.ts';

/** How far a checkpoint's time may lag the clock of permits. */
const CLOCK_MARGIN_MS = 30_000;

/** Compares each decision with its sealed prediction, and publishes the lesson. */
export class Judge {
  readonly #context: ServiceContext;
  readonly #keys: SealKeys;
  /** A decision and its seal each trigger a judgement, and the second need not open the seal again. */
  readonly #recentlyJudged = new LRUCache<string, Promise<void>>({ max: 4096 });

  constructor(context: ServiceContext) {
    this.#context = context;
    context.forgotten.dropFrom(this.#recentlyJudged);
    this.#keys = context.keys.sealKeys();
  }

  async judge(wallet: string, seq: number): Promise<void> {
    const { bus } = this.#context;
    const key = keyOf(wallet, seq);
    const [decision, seal, origin] = await Promise.all([
      bus.get(decisions, key),
      bus.get(seals, key),
      bus.get(origins, wallet),
    ]);
    if (!decision || !seal) return;
    if (!origin) throw new IntegrityError('This wallet was never watched.');
    const judged = this.#recentlyJudged.get(key) ?? this.#publishLesson(decision, seal, origin);
    this.#recentlyJudged.set(key, judged);
    await judged.catch((error) => {
      this.#recentlyJudged.delete(key);
      throw error;
    });
  }

  async #publishLesson(decision: Decision, seal: Seal, origin: Origin): Promise<void> {
    const { bus } = this.#context;
    const { wallet, seq } = decision;
    const [previous, whose] = await Promise.all([
      seq > 1 ? bus.get(lessons, keyOf(wallet, seq - 1)) : undefined,
      this.#whoseAct(decision, origin),
    ]);
    // The previous lesson exists, since the seal names it, but a NATS replica may not have it yet.
    if (seq > 1 && !previous) throw new Error(`Lesson ${seq - 1} cannot be read yet.`);
    const timing = timingOf({ watchedAt: origin.at, sealedAt: seal.sealedAt, decidedAt: decision.at });
    const opened = openSeal(seal, this.#keys);
    const facts = { decision, binding: seal, seal: opened, previous, era: origin.at, timing, ...whose };
    await bus.create(lessons, keyOf(wallet, seq), writeLesson(facts, knownName));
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
