import { randomUUID } from 'node:crypto';
import { keyOf, readNumbered } from '@shadowright/bus';
import {
  experienceOf,
  IntegrityError,
  type Learner,
  type Memory,
  type Predictor,
  type SealKeys,
  sealPrediction,
} from '@shadowright/core';
import { lessons, origins, type ServiceContext, seals } from '@shadowright/shared';
import { LRUCache } from 'lru-cache';
import pLimit, { type LimitFunction } from 'p-limit';
import { recallMemories, semanticRecall } from './recall.ts';

/** Learners are rebuilt from memories, so forgetting one costs only time. */
const MAX_PUPILS = 1500;

interface Pupil {
  learner: Learner;
  last: Pick<Memory, 'seq' | 'hash' | 'timing'> | null;
  inTurn: LimitFunction;
}

/** Keeps a learner for each wallet, and seals what it predicts. It sees memories, and never a decision. */
export class Sealer {
  readonly #context: ServiceContext;
  readonly #predictor: Predictor;
  readonly #keys: SealKeys;
  readonly #pupils: LRUCache<string, Pupil>;

  constructor(context: ServiceContext, predictor: Predictor) {
    this.#context = context;
    this.#predictor = predictor;
    this.#keys = context.keys.sealKeys();
    this.#pupils = new LRUCache({
      max: MAX_PUPILS,
      memoMethod: (): Pupil => ({ learner: predictor.newLearner(), last: null, inTurn: pLimit(1) }),
    });
  }

  /** Seals the prediction for decision `seq + 1`, from memories 1 to `seq`. */
  async sealAfter(wallet: string, seq: number): Promise<void> {
    const origin = await this.#context.bus.get(origins, wallet);
    if (!origin) throw new IntegrityError('This wallet was never watched.');
    if (seq < origin.inherited) return;
    const pupil = this.#pupils.memo(wallet);
    await pupil.inTurn(async () => {
      if (await this.#isSealedAlready(pupil, wallet, seq)) return;
      await this.#study(pupil, wallet, seq);
      await this.#seal(pupil, wallet);
    });
  }

  /** Spares a redelivered message the cost of recalling a whole wallet. */
  async #isSealedAlready({ last }: Pupil, wallet: string, seq: number): Promise<boolean> {
    if (last) return last.seq > seq;
    return seq > 1 && (await this.#context.bus.get(seals, keyOf(wallet, seq + 1))) !== undefined;
  }

  async #study(pupil: Pupil, wallet: string, through: number): Promise<void> {
    const memories = pupil.last
      ? readNumbered(this.#context.bus, lessons, wallet, pupil.last.seq, through)
      : recallMemories(this.#context, wallet, through);
    for await (const memory of memories) {
      pupil.learner.learn(experienceOf(memory));
      pupil.last = { seq: memory.seq, hash: memory.hash, timing: memory.timing };
    }
    const reached = pupil.last?.seq ?? 0;
    if (reached < through) throw new Error(`Memory ${reached + 1} cannot be read yet.`);
  }

  async #seal({ learner, last }: Pupil, wallet: string): Promise<void> {
    const { bus, clock, network } = this.#context;
    const isLive = last !== null && last.timing !== 'replayed';
    const prediction = await learner.predict(
      isLive ? semanticRecall(this.#context, wallet, last.seq) : undefined,
    );
    const seq = (last?.seq ?? 0) + 1;
    const { name, version } = this.#predictor;
    const binding = { network, wallet, seq, previous: last?.hash ?? null, predictor: { name, version } };
    const seal = sealPrediction(
      binding,
      { prediction, salt: randomUUID(), sealedAt: clock.now() },
      this.#keys,
    );
    await bus.create(seals, keyOf(wallet, seq), seal);
  }
}
