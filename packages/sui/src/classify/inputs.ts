import { hash } from 'node:crypto';
import { type CallGroup, functionOf, type Inputs, largest, smallest } from '@shadowright/core';
import { isSystemPackage } from '../move-types.ts';
import { bytesOf, callsOf, inputOf, type MoveCall, type Program } from '../read/program.ts';
import type { Execution } from '../read/transaction.ts';
import type { Step } from './evidence.ts';
import { movesFunds } from './plumbing.ts';
import { FUNDS, Sources } from './sources.ts';

/** It bounds the size of a memory. The longest swaps in the mainnet sample need a third of it. */
const MAX_GROUPS = 64;
/** 96 bits, so that nobody can search for other arguments with the same fingerprint. */
const FINGERPRINT_CHARACTERS = 16;

interface Invocation {
  name: string;
  fingerprint: string;
  numbers: Map<number, bigint>;
  minimum: number | undefined;
  safer: CallGroup['safer'];
}

/**
 * What the calls were given, in a form that is small to store and can be compared with another transaction's.
 *
 * @param steps Every call that is not a mere movement of funds.
 * @param calls The footprint's, which the groups refer to.
 */
export function inputsOf(execution: Execution, program: Program, steps: Step[], calls: string[]): Inputs {
  const sources = new Sources(execution, program);
  const stepOf = new Map(steps.map((step) => [step.call, step]));
  const invocations: Invocation[] = [];

  for (const [index, { moveCall, splitCoins, mergeCoins, makeMoveVector }] of program.commands.entries()) {
    const step = moveCall && stepOf.get(moveCall);
    if (step) {
      const invocation = invocationOf(step, program, sources);
      invocations.push(invocation);
      sources.returns(index, (subresult) => [`result ${subresult} of ${invocation.fingerprint}`]);
    } else if (mergeCoins) {
      sources.merge(mergeCoins.coin, mergeCoins.coinsToMerge);
    } else if (makeMoveVector) {
      // The order of a list of values matters, and that of a list of coins does not.
      const values = makeMoveVector.elements.map((element) => inputOf(program, element)?.pure);
      const listed = values.some(Boolean) ? [`values ${values}`] : [];
      const names = [...listed, ...sources.ofAll(makeMoveVector.elements)].sort();
      sources.returns(index, () => names);
    } else {
      const names = splitCoins ? sources.of(splitCoins.coin) : moveFunds(moveCall, program, sources);
      sources.returns(index, () => names);
    }
  }

  const packages = new Set(callsOf(program).map((call) => call.package));
  const groups = [...Map.groupBy(invocations, ({ fingerprint }) => fingerprint).values()];
  const varyingObjects = varyingObjectsOf(steps, program);
  return {
    packages: [...packages].filter((id) => !isSystemPackage(id)).sort(),
    ownedObjects: sources.ownedObjects.sort(),
    ...(varyingObjects.length > 0 && { varyingObjects }),
    groups: groups.length > MAX_GROUPS ? null : groups.map((group) => toGroup(group, calls)),
  };
}

/** The sources of what a framework call that splits, joins or converts coins returns. */
function moveFunds(call: MoveCall | undefined, program: Program, sources: Sources): string[] {
  const [first, ...others] = call?.arguments.filter((each) => !bytesOf(program, each)) ?? [];
  if (!call || !movesFunds(call) || !first) return [FUNDS];
  if (others.length > 0) sources.merge(first, others);
  return sources.of(first);
}

function invocationOf(step: Step, program: Program, sources: Sources): Invocation {
  const { call, fullName, protocol, intent } = step;
  const { varies = [], minimum, order } = step.signature ?? {};
  const numbers = new Map<number, bigint>();
  const parts = call.arguments.map((argument, position) => {
    if (varies.includes(position)) return 'any';
    const number = numberIn(bytesOf(program, argument), intent === 'bridge');
    if (number !== undefined) numbers.set(position, number);
    if (number !== undefined) return 'number';
    const names = sources.of(argument);
    // An aggregator's route differs every time, so all that counts is whether a call made the value.
    return protocol?.aggregator ? [...new Set(names.map(withoutCall))] : names;
  });
  // Another pool has other coins.
  const hasAnyObject = varies.some((position) => inputOf(program, call.arguments[position])?.objectId);
  const identity = JSON.stringify([functionOf(fullName), hasAnyObject ? [] : call.typeArguments, parts]);
  const fingerprint = hash('sha256', identity, 'base64url').slice(0, FINGERPRINT_CHARACTERS);
  // A side that another call computes is not known.
  const isBid = order && bytesOf(program, call.arguments[order.isBid])?.[0];
  const safer: CallGroup['safer'] =
    order && isBid !== undefined
      ? { [order.price]: isBid ? 'lower' : 'higher', [order.quantity]: 'lower' }
      : undefined;
  return { name: fullName, fingerprint, numbers, minimum, safer };
}

function withoutCall(source: string): string {
  return source.startsWith('result ') ? 'result' : source;
}

/**
 * Pure inputs have no types, so a quantity is known by its width: a u32, u64 or u128, or an `Option<u64>`. Narrower
 * values are flags and codes, where a value between two of the owner's means something else. So is a bridge's u32,
 * which is a chain's id.
 */
function numberIn(bytes: Buffer | undefined, isBridge: boolean): bigint | undefined {
  if (bytes?.length === 4 && !isBridge) return BigInt(bytes.readUInt32LE());
  if (bytes?.length === 8) return bytes.readBigUInt64LE();
  if (bytes?.length === 9 && bytes[0] === 1) return bytes.readBigUInt64LE(1);
  if (bytes?.length === 16) return bytes.readBigUInt64LE() + (bytes.readBigUInt64LE(8) << 64n);
  return undefined;
}

function toGroup(invocations: Invocation[], calls: string[]): CallGroup {
  const { name, fingerprint, numbers, minimum, safer } = invocations[0] as Invocation;
  const ranges = [...numbers.keys()].map((position) => {
    const values = invocations.map((each) => each.numbers.get(position) ?? 0n);
    return [position, [...new Set([smallest(values), largest(values)])]];
  });
  return {
    call: calls.indexOf(name),
    fingerprint,
    ...(invocations.length > 1 && { times: invocations.length }),
    ...(ranges.length > 0 && { numbers: Object.fromEntries(ranges) }),
    ...(minimum !== undefined && { minimum }),
    ...(safer && { safer }),
  };
}

function varyingObjectsOf(steps: Step[], program: Program): string[] {
  if (!steps.some(({ signature }) => signature?.varies)) return [];
  const varying = new Set<string>();
  const fixed = new Set<string>();
  for (const { call, signature } of steps) {
    const varies = signature?.varies;
    call.arguments.forEach((argument, position) => {
      const { kind, objectId } = inputOf(program, argument) ?? {};
      if (kind === 'SHARED' && objectId) (varies?.includes(position) ? varying : fixed).add(objectId);
    });
  }
  return [...varying.difference(fixed)].sort();
}
