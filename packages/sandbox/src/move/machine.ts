import { type BcsType, bcs } from '@mysten/sui/bcs';
import type { RateLimit } from '../chain/allowance-state.ts';
import type { EventNode } from '../chain/node.ts';
import { SHARED, type SuiObject } from '../chain/world.ts';
import { madeUpAddress } from '../random.ts';
import { coinObjectType } from './mainnet.ts';

export type Value =
  | { kind: 'object'; object: SuiObject }
  | { kind: 'pure'; bytes: Uint8Array }
  | { kind: 'balance'; coin: string; amount: bigint }
  | { kind: 'withdrawal'; coin: string; amount: bigint; from: string }
  | { kind: 'allowanceWithdrawal'; amount: bigint; allowance: string }
  | { kind: 'rateLimit'; rateLimit: RateLimit }
  | { kind: 'option'; item: Value | undefined }
  | { kind: 'vector'; items: Value[] };

type Of<Kind> = Extract<Value, { kind: Kind }>;
type Given = Value | undefined;

export interface FundsChange {
  owner: string;
  coin: string;
  amount: bigint;
}

/** Execution stopped. The transaction still lands, and pays for its gas. */
export class Failure extends Error {
  readonly kind: string;
  readonly abortCode: number | undefined;

  constructor(kind: string, message: string, abortCode?: number) {
    super(message);
    this.kind = kind;
    this.abortCode = abortCode;
  }
}

export function abort(code: number): never {
  throw new Failure('MOVE_ABORT', `abort code: ${code}`, code);
}

export function badArgument(problem: string): never {
  throw new Failure('COMMAND_ARGUMENT_ERROR', `Invalid command argument: ${problem}`);
}

/** The values of one running transaction, and the changes that it has made so far. */
export class Machine {
  /** The objects that exist now, as copies. */
  readonly objects = new Map<string, SuiObject>();
  readonly funds: FundsChange[] = [];
  readonly events: EventNode[] = [];
  /** Values that were made and must not be dropped. */
  readonly loose = new Set<Value>();
  readonly #moved = new Set<Value>();
  readonly #digest: string;
  #made = 0;

  constructor(digest: string) {
    this.#digest = digest;
  }

  load(object: SuiObject): Of<'object'> {
    const copy = { ...object };
    this.objects.set(copy.id, copy);
    return { kind: 'object', object: copy };
  }

  make(type: string, rest: Partial<SuiObject> = {}): Value {
    const id = madeUpAddress(this.#digest, this.#made++);
    return this.hold(this.load({ id, type, version: 0, owner: '', amount: 0n, ...rest }));
  }

  makeCoin(coin: string, amount: bigint): Value {
    return this.make(coinObjectType(coin), { coin, amount });
  }

  hold(value: Value): Value {
    this.loose.add(value);
    return value;
  }

  borrow<Kind extends Value['kind']>(value: Given, kind: Kind): Of<Kind> {
    if (value?.kind !== kind) return badArgument(`expected a value of kind ${kind}`);
    if (this.#moved.has(value)) return badArgument('the value was already moved');
    return value as Of<Kind>;
  }

  take<Kind extends Value['kind']>(value: Given, kind: Kind): Of<Kind> {
    const taken = this.borrow(value, kind);
    if (value?.kind === 'object' && value.object.owner === SHARED) badArgument('a shared object cannot move');
    this.#moved.add(taken);
    this.loose.delete(taken);
    return taken;
  }

  object(value: Given, type?: string): SuiObject {
    const { object } = this.borrow(value, 'object');
    return type === undefined || object.type === type ? object : badArgument(`expected ${type}`);
  }

  /** Borrows a coin, of the given type if there is one. */
  coin(value: Given, coin?: string): SuiObject & { coin: string } {
    const object = this.object(value, coin && coinObjectType(coin));
    return object.coin ? (object as SuiObject & { coin: string }) : badArgument('expected a coin');
  }

  /** Destroys an object, and gives the amount that it held. */
  destroy(value: Given, type?: string): bigint {
    const { id, amount } = this.object(value, type);
    this.take(value, 'object');
    this.objects.delete(id);
    return amount;
  }

  burn(value: Given, coin: string): bigint {
    return this.destroy(value, coinObjectType(coin));
  }

  debit(holder: { amount: bigint }, amount: bigint): bigint {
    if (amount > holder.amount)
      throw new Failure('INSUFFICIENT_COIN_BALANCE', 'Insufficient coin balance for operation.');
    holder.amount -= amount;
    return amount;
  }

  transfer(value: Given, to: string): void {
    this.take(value, 'object').object.owner = to;
  }

  emit(type: string, json: object): void {
    this.events.push({ contents: { type: { repr: type }, json } });
  }

  u64(value: Given): bigint {
    return Buffer.from(this.#pure(value, 8)).readBigUInt64LE();
  }

  bool(value: Given): boolean {
    return this.#pure(value, 1)[0] === 1;
  }

  address(value: Given): string {
    return `0x${Buffer.from(this.#pure(value, 32)).toString('hex')}`;
  }

  /** Reads a pure argument that must be exactly one value of this type. */
  decode<T, Input>(value: Given, type: BcsType<T, Input>): T {
    const { bytes } = this.borrow(value, 'pure');
    try {
      const decoded = type.parse(Uint8Array.from(bytes));
      if (Buffer.compare(type.serialize(decoded as never).toBytes(), bytes) === 0) return decoded;
    } catch {
      // Too few bytes are refused below, as too many are.
    }
    return badArgument(`expected ${type.name}`);
  }

  number(amount: bigint): Value {
    return { kind: 'pure', bytes: bcs.u64().serialize(amount).toBytes() };
  }

  #pure(value: Given, length: number): Uint8Array {
    const { bytes } = this.borrow(value, 'pure');
    return bytes.length === length ? bytes : badArgument(`expected ${length} bytes`);
  }
}

export interface Invocation {
  vm: Machine;
  args: Value[];
  /** The type arguments, normalised. */
  types: string[];
  /** The original id of the package that was called, which names its events. */
  self: string;
  sender: string;
  epoch: number;
  /** What the Clock shows, in Unix milliseconds. */
  now: number;
  allowancesEnabled: boolean;
}

/** What stands in for a package's code: a function for each `module::function`, giving what it returns. */
export type Model = Record<string, (call: Invocation) => Value[]>;
