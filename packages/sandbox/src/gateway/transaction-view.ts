import { epochOf, epochStart, timeOf } from '../chain/checkpoints.ts';
import { GAS_PRICE } from '../chain/finish.ts';
import type { ChangedObject, TransactionNode } from '../chain/node.ts';
import type { Place } from '../chain/transaction-store.ts';
import { madeUpDigest } from '../random.ts';
import { effectsBcs } from './effects-bcs.ts';
import { type PageArguments, pageOfList, pageOfRange } from './paging.ts';
import { failure, type Request } from './request.ts';

export const OBJECT_CHANGES_PAGE_SIZE = 1024;

/** How long an older server takes to index balance changes. */
const UNINDEXED_CHECKPOINTS = 2;

const NO_DETAILS = {
  abortCode: null,
  identifier: null,
  constant: null,
  sourceLineNumber: null,
  instructionOffset: null,
  module: null,
  function: null,
};

export function epochView(checkpoint: number): object {
  const epochId = epochOf(checkpoint);
  const startTimestamp = (): string => new Date(epochStart(epochId)).toISOString();
  return { epochId, startTimestamp, referenceGasPrice: GAS_PRICE };
}

export function checkpointView(sequenceNumber: number, time = timeOf(sequenceNumber)): object {
  return {
    sequenceNumber,
    timestamp: () => new Date(time).toISOString(),
    digest: () => madeUpDigest('checkpoint', sequenceNumber),
    epoch: () => epochView(sequenceNumber),
  };
}

/** A `Transaction`. Its sender, checkpoint and time are answered without making the transaction itself. */
export class TransactionView {
  readonly signatures = [];
  readonly #sender: string;
  readonly #landed: { checkpoint: number; time: number } | undefined;
  readonly #make: () => TransactionNode;
  #made: TransactionNode | undefined;

  /** From its place on the chain, or from a simulation, which has no checkpoint. */
  constructor(source: Place | TransactionNode) {
    if ('history' in source) {
      const { history, index } = source;
      this.#sender = history.sender;
      this.#landed = { checkpoint: history.checkpoint(index), time: history.time(index) };
      this.#make = () => history.node(index);
    } else {
      this.#sender = source.transactionJson.sender;
      this.#make = () => source;
    }
  }

  get #node(): TransactionNode {
    this.#made ??= this.#make();
    return this.#made;
  }

  digest(): string {
    return this.#node.digest;
  }

  sender(): object {
    return { address: this.#sender };
  }

  transactionBcs(): string | null {
    return this.#node.transactionBcs;
  }

  transactionJson(_: unknown, request: Request): object {
    request.wholeTransactions += 1;
    return this.#node.transactionJson;
  }

  effects(): object {
    const effects = (): TransactionNode['effects'] => this.#node.effects;
    const landed = this.#landed;
    return {
      transaction: this,
      digest: () => this.digest(),
      timestamp: () => this.#timestamp(),
      checkpoint: landed ? checkpointView(landed.checkpoint, landed.time) : null,
      epoch: () => epochView(effects().checkpoint.sequenceNumber),
      status: () => effects().status,
      executionError: () => effects().executionError && { ...NO_DETAILS, ...effects().executionError },
      effectsBcs: () => effectsBcs(this.#node),
      effectsJson: (_: unknown, { conditions }: Request) =>
        conditions.olderServer ? withoutTypes(effects().effectsJson) : effects().effectsJson,
      balanceChangesJson: (_: unknown, request: Request) =>
        landed && isUnindexed(landed.checkpoint, request) ? [] : effects().balanceChangesJson,
      gasEffects: () => ({ gasSummary: mapValues(effects().effectsJson.gasUsed, Number) }),
      events: (args: PageArguments, request: Request) =>
        pageOfList(effects().events.nodes, args, request, (_, index) => this.event(index)),
      balanceChanges: (args: PageArguments, request: Request) =>
        pageOfList(effects().balanceChangesJson, args, request, ({ address, coinType, amount }) => ({
          owner: { address },
          coinType: { repr: coinType },
          amount,
        })),
      objectChanges: (args: PageArguments) => {
        const changes = (effects().effectsJson.changedObjects ?? []).filter(
          (change) => !change.accumulatorWrite,
        );
        return pageOfRange([0, changes.length], args, OBJECT_CHANGES_PAGE_SIZE, (index) =>
          objectChangeView(changes[index] as ChangedObject),
        );
      },
    };
  }

  event(sequenceNumber: number): object {
    return {
      sequenceNumber,
      transaction: this,
      transactionModule: null,
      sender: () => this.sender(),
      timestamp: () => this.#timestamp(),
      contents: () => {
        const { type, json } = this.#node.effects.events.nodes[sequenceNumber]?.contents ?? {};
        return { bcs: null, type, json: (_: unknown, request: Request) => withinSize(json ?? null, request) };
      },
    };
  }

  #timestamp(): string | null {
    return this.#landed ? new Date(this.#landed.time).toISOString() : null;
  }
}

function isUnindexed(checkpoint: number, { conditions, head }: Request): boolean {
  return (
    (conditions.olderServer === true && head - checkpoint < UNINDEXED_CHECKPOINTS) ||
    conditions.faults.strikes('unindexedBalances')
  );
}

function withoutTypes(effects: TransactionNode['effects']['effectsJson']): object {
  return {
    ...effects,
    changedObjects: effects.changedObjects?.map(({ objectType: _, ...change }) => change),
  };
}

function withinSize(json: unknown, { conditions }: Request): unknown {
  if (JSON.stringify(json).length <= conditions.limits.valueBytes) return json;
  throw failure('RESOURCE_EXHAUSTED', 'Deserialized value too large');
}

function mapValues(record: object, change: (value: unknown) => unknown): object {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value)]));
}

function objectChangeView({
  objectId,
  objectType,
  idOperation,
  inputState,
  outputState,
}: ChangedObject): object {
  const state = {
    address: objectId,
    asMoveObject: objectType ? { contents: { type: { repr: objectType } } } : null,
  };
  return {
    address: objectId,
    idCreated: idOperation === 'CREATED',
    idDeleted: idOperation === 'DELETED',
    inputState: inputState?.endsWith('_EXISTS') ? state : null,
    outputState: outputState?.endsWith('_WRITE') ? state : null,
  };
}
