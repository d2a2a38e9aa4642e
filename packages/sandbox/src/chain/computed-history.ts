import { checkpointAt, timeOf } from './checkpoints.ts';
import { toNode } from './effects.ts';
import { execute } from './execute.ts';
import { finish, validDuring } from './finish.ts';
import { eventTypesOf, type SenderHistory } from './history.ts';
import type { TransactionNode } from './node.ts';
import { buildStep, type Step } from './steps.ts';
import { encode, type Finished } from './transaction.ts';
import type { World } from './world.ts';

/** A life given by formulas, so that any part of it can be had without the rest. */
export interface Timetable {
  address: string;
  length: number;
  /** Never decreases. */
  timeAt(index: number): number;
  /** One of `repertoire`. */
  stepAt(index: number): Step;
  repertoire: readonly Step[];
}

/** Which events a step emits depends on its kind alone. */
const eventTypesByKind = new Map<Step['do'], string[]>();

/**
 * Makes each transaction when it is asked for. The wallet pays from an address balance that is never
 * debited, so no transaction depends on an earlier one, and a million of them cost nothing until read.
 */
export class ComputedHistory implements SenderHistory {
  readonly sender: string;
  readonly length: number;
  readonly #timetable: Timetable;
  readonly #world: World;
  readonly #onMade: (digest: string, index: number) => void;
  readonly #templates = new Map<Step, Finished>();
  /** Every listing bisects the history, and so asks about the same few places again. */
  readonly #checkpoints = new Map<number, number>();

  constructor(timetable: Timetable, world: World, onMade: (digest: string, index: number) => void) {
    this.sender = timetable.address;
    this.length = timetable.length;
    this.#timetable = timetable;
    this.#world = world;
    this.#onMade = onMade;
  }

  checkpoint(index: number): number {
    const checkpoint = this.#checkpoints.get(index) ?? checkpointAt(this.#timetable.timeAt(index));
    this.#checkpoints.set(index, checkpoint);
    return checkpoint;
  }

  time(index: number): number {
    return timeOf(this.checkpoint(index));
  }

  node(index: number): TransactionNode {
    const node = this.#make(this.#timetable.stepAt(index), index);
    this.#onMade(node.digest, index);
    return node;
  }

  eventTypes(index: number): string[] {
    return this.#emittedBy(this.#timetable.stepAt(index));
  }

  allEventTypes(): string[] {
    return this.#timetable.repertoire.flatMap((step) => this.#emittedBy(step));
  }

  #emittedBy(step: Step): string[] {
    const types = eventTypesByKind.get(step.do) ?? eventTypesOf(this.#make(step, 0));
    eventTypesByKind.set(step.do, types);
    return types;
  }

  #make(step: Step, nonce: number): TransactionNode {
    const world = this.#world;
    const checkpoint = this.checkpoint(nonce);
    const template =
      this.#templates.get(step) ??
      finish(buildStep(step, this.sender, world).getData(), { world, checkpoint, nonce, selectGas: false });
    this.#templates.set(step, template);
    const transaction = encode({ ...template, expiration: validDuring(checkpoint, nonce) });
    return toNode(transaction, execute(transaction, world, checkpoint), checkpoint);
  }
}
