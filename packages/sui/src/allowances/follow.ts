import { type BcsType, bcs } from '@mysten/sui/bcs';
import { type Allowance, afterSpend, allowanceSchema } from '@shadowright/core';
import { z } from 'zod';
import { STDLIB } from '../move-types.ts';
import { holderOf } from '../read/effects.ts';
import {
  type Argument,
  addressArgument,
  bytesOf,
  callsOf,
  inputOf,
  type MoveCall,
  type Program,
} from '../read/program.ts';
import type { SuiTransaction } from '../read/transaction.ts';
import { ALLOWANCE, ALLOWANCE_CAP, choreIn, coinOfFunds, isCall } from './module.ts';
import { explainFailure } from './refusals.ts';

const u256 = bcs.u256().transform({ output: BigInt });
const u64 = bcs.u64().transform({ output: Number });

/**
 * The wallet's allowances after one more transaction, in chain order. One that was taken in before changes nothing,
 * and then, as for any that concerns no allowance, the same array is given back.
 */
export function followAllowances(
  allowances: readonly Allowance[],
  wallet: string,
  transaction: SuiTransaction,
): readonly Allowance[] {
  const created = transaction.sender === wallet ? createdBy(transaction) : undefined;
  const next = allowances.map((allowance) => takeIn(allowance, transaction));
  if (created && !allowances.some(({ id }) => id === created.id)) return [...next, created];
  return next.some((allowance, index) => allowance !== allowances[index]) ? next : allowances;
}

function takeIn(allowance: Allowance, transaction: SuiTransaction): Allowance {
  const { program, digest, checkpoint, at, failure } = transaction;
  const { id, seen } = allowance;
  if (!program?.inputs.some(({ objectId }) => objectId === id)) return allowance;
  const earlier = checkpoint === seen.checkpoint ? seen.digests : [];
  if (checkpoint < seen.checkpoint || !earlier || earlier.includes(digest)) return allowance;

  const next = { ...allowance, seen: { checkpoint, digests: [...earlier, digest] } };
  const callsOn = (name: string): MoveCall[] =>
    callsOf(program)
      .filter((call) => isCall(call, `${ALLOWANCE}::${name}`))
      .filter((call) => call.arguments.some((argument) => inputOf(program, argument)?.objectId === id));
  const amounts = callsOn('balance_spend').map(
    (call) => inputOf(program, call.arguments[1])?.fundsWithdrawal?.amount ?? 0n,
  );
  if (failure === null)
    return callsOn('revoke').length > 0
      ? { ...next, revoked: true }
      : amounts.length > 0
        ? afterSpend(
            next,
            amounts.reduce((sum, amount) => sum + amount),
            at,
          )
        : allowance;
  // Anyone can send a transaction that fails on a shared object. Only the spender's says something.
  if (transaction.sender !== allowance.spender) return allowance;
  return { ...next, refusal: { digest, at, reason: explainFailure(failure) } };
}

/** The allowance that the transaction made, if it has the name and the limits that `createAllowance` gives one. */
function createdBy({
  program,
  objectChanges,
  sender,
  digest,
  checkpoint,
}: SuiTransaction): Allowance | undefined {
  const [call, another] = program ? callsOf(program).filter((each) => isCall(each, `${ALLOWANCE}::new`)) : [];
  if (!program || !call || another) return undefined;
  const [name, spender, lifetimeCap, , expiry, option] = call.arguments;
  const some = sourceOf(program, option, `${STDLIB}::option::some`);
  const [period, perPeriod] =
    sourceOf(program, some?.arguments[0], `${ALLOWANCE}::periodic_rate_limit`)?.arguments ?? [];
  const made = objectChanges.filter(({ idOperation }) => idOperation === 'CREATED');
  const isCap = (type: string | undefined): boolean => !type || type.startsWith(ALLOWANCE_CAP);
  const read = <T, Input>(argument: Argument | undefined, type: BcsType<T, Input>): T | undefined => {
    const bytes = bytesOf(program, argument);
    // The chain has accepted these bytes as this type.
    return bytes && made.length > 0 ? type.parse(Uint8Array.from(bytes)) : undefined;
  };
  return asAllowance({
    id: made.find(({ outputOwner }) => outputOwner?.kind === 'SHARED')?.objectId,
    capId: made.find(({ outputOwner, objectType }) => holderOf(outputOwner) === sender && isCap(objectType))
      ?.objectId,
    chore: choreIn(read(name, bcs.string()) ?? ''),
    spender: addressArgument(program, spender),
    coin: coinOfFunds(call.typeArguments[0]),
    perPeriod: read(perPeriod, u256),
    periodMs: read(period, u64),
    lifetimeCap: read(lifetimeCap, bcs.option(u256)),
    expiresAt: read(expiry, bcs.option(u64)),
    spent: 0n,
    period: null,
    revoked: false,
    refusal: null,
    funds: null,
    seen: { checkpoint, digests: [digest] },
  });
}

/** The call whose result an argument is, if it is a call to `target`. */
function sourceOf(
  { commands }: Program,
  argument: Argument | undefined,
  target: string,
): MoveCall | undefined {
  const call = argument?.kind === 'RESULT' ? commands[argument.result ?? 0]?.moveCall : undefined;
  return isCall(call, target) ? call : undefined;
}

/** Undefined if a part is missing or out of range. */
export function asAllowance(parts: Record<keyof Allowance, unknown>): Allowance | undefined {
  return z.safeEncode(allowanceSchema, parts as Allowance).success ? (parts as Allowance) : undefined;
}
