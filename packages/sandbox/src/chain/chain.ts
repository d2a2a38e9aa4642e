import type { Transaction } from '@mysten/sui/transactions';
import { normalizeStructTag } from '@mysten/sui/utils';
import { parseAddress } from '@shadowright/core';
import type { Clock } from '@shadowright/shared';
import { COINS, ONE_SUI } from '../move/mainnet.ts';
import { chance, madeUpAddress } from '../random.ts';
import { checkpointAt } from './checkpoints.ts';
import type { Timetable } from './computed-history.ts';
import { toNode } from './effects.ts';
import { commit, execute } from './execute.ts';
import { finish, validityOf } from './finish.ts';
import { genesis, setSuiPrice, VENUES, type Venue } from './genesis.ts';
import type { TransactionNode } from './node.ts';
import { Purse } from './purse.ts';
import { Rejection } from './rejection.ts';
import { atLatestVersions, withGasSelected } from './simulation.ts';
import { buildStep, type Step } from './steps.ts';
import { type Draft, decode, type Encoded, encode } from './transaction.ts';
import { TransactionStore } from './transaction-store.ts';
import { endow, type SyntheticWallet, syntheticKeypair } from './wallet.ts';
import { SHARED, type Terms } from './world.ts';

export type TimedStep = Step & { at: number };

interface Script {
  steps: Iterator<TimedStep, void>;
  next: TimedStep | undefined;
}

/**
 * A small Sui: real transaction bytes and digests, real objects and balances, and models in place of Move.
 *
 * @example
 * const { address } = chain.wallet('owner');
 * chain.script(address, [{ at: yesterday, do: 'claimVault' }]);
 * chain.execute(chain.bytes(address, { do: 'redeemLiquid', amount: 'all' }));
 */
export class Chain {
  readonly world = genesis();
  readonly ledger = new TransactionStore();
  readonly clock: Pick<Clock, 'now'>;
  /** Hears of the head before anything in it is shown. */
  onAdvance?: (checkpoint: number) => void;
  /** Hears of each transaction that `execute` lands. */
  onExecuted?: (checkpoint: number, bytes: string) => void;
  readonly #scripts = new Map<string, Script>();
  #highest = 0;
  #shown = -1;
  #simulations = 0;

  constructor({ clock = Date }: { clock?: Pick<Clock, 'now'> } = {}) {
    this.clock = clock;
  }

  /** The latest checkpoint. Once it has been shown, nothing more lands in it. */
  head(): number {
    this.#shown = this.#advance(checkpointAt(this.clock.now()));
    return this.#shown;
  }

  /** A new funded wallet, whose address and key (`syntheticKeypair`) follow from its name. */
  wallet(name: string, holding: 'objects' | 'address balance' = 'objects'): SyntheticWallet {
    const address = syntheticKeypair(name).toSuiAddress();
    endow(this.world, address, holding);
    return { address, name };
  }

  /** Gives an address a coin object, and returns its id. `world.credit` funds an address balance. */
  fund(address: string, amount: bigint, coin = COINS.SUI): string {
    return this.world.mintCoin(parseAddress(address), normalizeStructTag(coin), amount);
  }

  /** Another pool, vault or market of the same package, perhaps on other terms. Gives its id. */
  twinOf(venue: Venue, terms: Terms = VENUES[venue][1]): string {
    return this.world.mint(SHARED, VENUES[venue][0], { terms });
  }

  /** Moves the Cetus and DeepBook pools to this many USDC for one SUI, from now on. They start at 2. */
  setSuiPrice(usdc: number): void {
    this.head();
    setSuiPrice(this.world, usdc);
  }

  /** A stranger's coin with the same module, name and symbol. Gives its type. */
  copyOfCoin(coin: string): string {
    const copy = coin.replace(/^0x\w+/, madeUpAddress('copied coin', this.world.coins.size));
    this.world.coins.set(copy, this.world.coins.get(coin) ?? { symbol: '?', name: '?', decimals: 9 });
    return copy;
  }

  purse(address: string): Purse {
    this.head();
    return new Purse(address, this.world);
  }

  /** The transaction for a step, still open to more commands. */
  build(sender: string, step: Step): Transaction {
    this.head();
    return this.#build(sender, step);
  }

  /** Unsigned bytes, in Base64, with objects resolved and gas selected. */
  bytes(sender: string, what: Transaction | Step): string {
    const draft = ('do' in what ? this.build(sender, what) : what).getData();
    return Buffer.from(this.#finish({ ...draft, sender }, this.head(), true).bytes).toString('base64');
  }

  /** What a node says that a transaction would do now. Throws a `Rejection` if it could not run at all. */
  simulate(draft: Draft, { selectGas = false } = {}): TransactionNode {
    const checkpoint = this.head();
    const { world } = this;
    const given = finish(draft, { world, checkpoint, nonce: 0, selectGas: false });
    const nonce = Math.floor(chance('nonce', checkpoint, this.#simulations++) * 2 ** 32);
    const transaction = encode(selectGas ? withGasSelected(given, world, checkpoint, nonce) : given);
    return toNode(transaction, execute(atLatestVersions(transaction, world), world, checkpoint), checkpoint);
  }

  /** Lands exactly these bytes, with no signature. Landing them again gives the first result. */
  execute(bytes: Uint8Array | string, checkpoint = this.#openCheckpoint()): TransactionNode {
    this.#advance(checkpoint);
    const transaction = this.#finish(decode(bytes), checkpoint, false);
    const known = this.ledger.find(transaction.digest);
    if (known) return known.history.node(known.index);
    if (transaction.gas.payment.length === 0 && !validityOf(transaction))
      throw new Rejection('The transaction has no gas payment');
    const node = this.#land(transaction, checkpoint);
    this.onExecuted?.(checkpoint, node.transactionBcs ?? '');
    return node;
  }

  /** Has the owner take a step now. */
  act(sender: string, step: Step): TransactionNode {
    const checkpoint = this.#advance(this.#openCheckpoint());
    const { bytes } = this.#finish(this.#build(sender, step).getData(), checkpoint, true);
    return this.execute(bytes, checkpoint);
  }

  /** Has the owner take these steps at their times, past or future, in place of any still to come. */
  script(sender: string, timed: Iterable<TimedStep>): void {
    const steps = timed[Symbol.iterator]();
    this.#scripts.set(sender, { steps, next: steps.next().value ?? undefined });
    this.head();
  }

  /** Adds a wallet whose transactions are made only when they are read. */
  follow(timetable: Timetable): void {
    endow(this.world, timetable.address, 'address balance');
    this.world.credit(timetable.address, COINS.STSUI, 1000n * ONE_SUI);
    this.ledger.compute(timetable, this.world);
  }

  /** Serves transactions that ran elsewhere. They change no balance here, and their packages stay unknown. */
  load(nodes: readonly TransactionNode[]): void {
    const checkpointOf = (node: TransactionNode): number => node.effects.checkpoint.sequenceNumber;
    for (const node of nodes.toSorted((a, b) => checkpointOf(a) - checkpointOf(b))) {
      if (!this.ledger.find(node.digest)) this.ledger.record(node);
      this.#highest = Math.max(this.#highest, checkpointOf(node));
    }
  }

  #openCheckpoint(): number {
    return Math.max(checkpointAt(this.clock.now()), this.#highest, this.#shown + 1);
  }

  #advance(checkpoint: number): number {
    this.#highest = Math.max(this.#highest, checkpoint);
    this.onAdvance?.(this.#highest);
    for (const [sender, script] of this.#scripts) {
      while (script.next && checkpointAt(script.next.at) <= this.#highest) {
        this.#take(sender, script.next);
        script.next = script.steps.next().value ?? undefined;
      }
      if (!script.next) this.#scripts.delete(sender);
    }
    return this.#highest;
  }

  #take(sender: string, step: TimedStep): void {
    const history = this.ledger.recorded(sender);
    const latest = history.length > 0 ? history.checkpoint(history.length - 1) : 0;
    const checkpoint = Math.max(checkpointAt(step.at), latest);
    try {
      this.#land(this.#finish(this.#build(sender, step).getData(), checkpoint, true), checkpoint);
    } catch (error) {
      // An owner who finds the wallet emptied, perhaps by an agent, sends nothing.
      if (!(error instanceof Rejection)) throw error;
    }
  }

  #build(sender: string, step: Step): Transaction {
    const history = this.ledger.histories.get(sender);
    const usesLast = 'amount' in step && step.amount === 'proceeds' && history?.length;
    return buildStep(step, sender, this.world, usesLast ? history.node(history.length - 1) : undefined);
  }

  #finish(draft: Draft, checkpoint: number, selectGas: boolean): Encoded {
    const nonce = this.ledger.histories.get(draft.sender ?? '')?.length ?? 0;
    return encode(finish(draft, { world: this.world, checkpoint, nonce, selectGas }));
  }

  #land(transaction: Encoded, checkpoint: number): TransactionNode {
    const outcome = execute(transaction, this.world, checkpoint);
    const node = toNode(transaction, outcome, checkpoint);
    this.ledger.record(node);
    commit(outcome, this.world);
    return node;
  }
}
