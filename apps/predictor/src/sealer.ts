import { randomUUID } from 'node:crypto';
import { keyOf, readNumbered } from '@shadowright/bus';
import {
  bytesInMemory,
  type ChoreTally,
  DEFAULT_POLICY,
  experienceOf,
  forecastsToSeal,
  IntegrityError,
  type Learner,
  type Memory,
  NO_CHORES,
  type Predictor,
  type SealKeys,
  sealPrediction,
  tallyChoreMemory,
} from '@shadowright/core';
import { lessons, origins, type ServiceContext, seals, WalletCache } from '@shadowright/shared';
import PQueue from 'p-queue';
import { recallMemories, semanticRecall } from './recall.ts';

/** Learners are rebuilt from memories, so forgetting one costs only time. */
const MAX_BYTES = 32_000_000;
/** Each takes in its history dozens of memories at a time, and a backlog names a thousand wallets at once. */
const LOADING_AT_ONCE = 16;

interface WalletModel {
  learner: Learner;
  chores: ChoreTally;
  last: Pick<Memory, 'seq' | 'hash' | 'timing'> | null;
  queue: PQueue;
}

/** Keeps a learner for each wallet, and seals what it predicts. It sees memories, and never a decision. */
export class Sealer {
  readonly #context: ServiceContext;
  readonly #predictor: Predictor;
  readonly #keys: SealKeys;
  readonly #wallets = new WalletCache<WalletModel>(MAX_BYTES);
  readonly #loading = new PQueue({ concurrency: LOADING_AT_ONCE });

  constructor(context: ServiceContext, predictor: Predictor) {
    this.#context = context;
    this.#predictor = predictor;
    this.#keys = context.keys.sealKeys();
    context.forgotten.dropFrom(this.#wallets).report('predictor', context.metrics);
  }

  /** Seals the prediction for decision `seq + 1`, from memories 1 to `seq`. */
  async sealAfter(wallet: string, seq: number): Promise<void> {
    const origin = await this.#context.bus.get(origins, wallet);
    if (!origin) throw new IntegrityError('This wallet was never watched.');
    if (seq < origin.inherited) return;
    const model = this.#wallets.get(wallet) ?? this.#newModel(wallet);
    await model.queue.add(async () => {
      if (await this.#isSealedAlready(model, wallet, seq)) return;
      const learn = (): Promise<void> => this.#learn(model, wallet, seq);
      await (seq > (model.last?.seq ?? 0) + 1 ? this.#loading.add(learn) : learn());
      this.#wallets.resize(wallet, model, bytesInMemory(model.chores));
      await this.#seal(model, wallet);
    });
  }

  #newModel(wallet: string): WalletModel {
    const learner = this.#predictor.newLearner();
    const model = { learner, chores: NO_CHORES, last: null, queue: new PQueue({ concurrency: 1 }) };
    return this.#wallets.set(wallet, model, bytesInMemory(NO_CHORES));
  }

  /** Spares a redelivered message the cost of recalling a whole wallet. */
  async #isSealedAlready({ last }: WalletModel, wallet: string, seq: number): Promise<boolean> {
    if (last) return last.seq > seq;
    return seq > 1 && (await this.#context.bus.get(seals, keyOf(wallet, seq + 1))) !== undefined;
  }

  async #learn(model: WalletModel, wallet: string, through: number): Promise<void> {
    // With more wallets than fit in memory, a recall for each return would spend the relayer's points at every decision.
    const memories =
      model.last || this.#wallets.hasOverflowed
        ? readNumbered(this.#context.bus, lessons, wallet, model.last?.seq, through)
        : recallMemories(this.#context, wallet, through);
    for await (const memory of memories) {
      model.learner.learn(experienceOf(memory));
      model.chores = tallyChoreMemory(model.chores, memory, DEFAULT_POLICY);
      model.last = { seq: memory.seq, hash: memory.hash, timing: memory.timing };
    }
    const reached = model.last?.seq ?? 0;
    if (reached < through) throw new Error(`Memory ${reached + 1} cannot be read yet.`);
  }

  async #seal({ learner, chores, last }: WalletModel, wallet: string): Promise<void> {
    const { bus, clock, network } = this.#context;
    const isLive = last !== null && last.timing !== 'replayed';
    const predicted = await learner.predict(
      isLive ? semanticRecall(this.#context, wallet, last.seq) : undefined,
    );
    const forecasts = forecastsToSeal(chores);
    const prediction = forecasts.length > 0 ? { ...predicted, forecasts } : predicted;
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
