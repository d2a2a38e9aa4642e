import { TransactionDataBuilder } from '@mysten/sui/transactions';
import { describeIssues, messageOf } from '@shadowright/core';
import { z } from 'zod';
import { Rejection } from './rejection.ts';
import { type Draft, decode } from './transaction.ts';

const u64 = z.union([z.string().regex(/^\d{1,20}$/), z.int().nonnegative()]).transform(String);
const index = z.int().nonnegative().default(0);
const listOf = <T>(item: z.ZodType<T>): z.ZodType<T[]> => z.array(item).default([]);
const ref = z.object({ objectId: z.string(), version: u64, digest: z.string() });

const argument = z
  .object({
    kind: z.enum(['GAS', 'INPUT', 'RESULT']),
    input: index,
    result: index,
    subresult: z.int().optional(),
  })
  .transform(({ kind, input, result, subresult }) => {
    if (kind !== 'RESULT') return kind === 'GAS' ? { GasCoin: true } : { Input: input };
    return subresult === undefined ? { Result: result } : { NestedResult: [result, subresult] };
  });

const input = z.union([
  z.object({ pure: z.base64() }).transform(({ pure }) => ({ Pure: { bytes: pure } })),
  z
    .object({
      fundsWithdrawal: z.object({
        amount: u64,
        coinType: z.string(),
        source: z.enum(['SENDER', 'SPONSOR', 'SENDER_ALLOWANCE']).default('SENDER'),
        funder: z.string().optional(),
        allowance: z.string().optional(),
      }),
    })
    .transform(({ fundsWithdrawal: { amount, coinType, source, funder, allowance } }) => ({
      FundsWithdrawal: {
        reservation: { MaxAmountU64: amount },
        typeArg: { Balance: coinType },
        withdrawFrom: {
          SENDER: { Sender: true },
          SPONSOR: { Sponsor: true },
          SENDER_ALLOWANCE: { SenderAllowance: { funder, allowance } },
        }[source],
      },
    })),
  ref.transform((owned) => ({ Object: { ImmOrOwnedObject: owned } })),
  z
    .object({ objectId: z.string(), mutable: z.boolean().optional() })
    .transform((object) => ({ UnresolvedObject: object })),
]);

const command = z.union([
  z
    .object({
      moveCall: z.object({
        package: z.string(),
        module: z.string(),
        function: z.string(),
        typeArguments: listOf(z.string()),
        arguments: listOf(argument),
      }),
    })
    .transform(({ moveCall }) => ({ MoveCall: moveCall })),
  z
    .object({ splitCoins: z.object({ coin: argument, amounts: listOf(argument) }) })
    .transform(({ splitCoins }) => ({ SplitCoins: splitCoins })),
  z
    .object({ mergeCoins: z.object({ coin: argument, coinsToMerge: listOf(argument) }) })
    .transform(({ mergeCoins }) => ({
      MergeCoins: { destination: mergeCoins.coin, sources: mergeCoins.coinsToMerge },
    })),
  z
    .object({ transferObjects: z.object({ objects: listOf(argument), address: argument }) })
    .transform(({ transferObjects }) => ({ TransferObjects: transferObjects })),
  z
    .object({ makeMoveVector: z.object({ elementType: z.string().optional(), elements: listOf(argument) }) })
    .transform(({ makeMoveVector: { elementType = null, elements } }) => ({
      MakeMoveVec: { type: elementType, elements },
    })),
]);

const expiration = z
  .object({
    kind: z.enum(['NONE', 'EPOCH', 'VALID_DURING']),
    epoch: u64.nullable().default(null),
    minEpoch: u64.nullable().default(null),
    chain: z.string().default(''),
    nonce: index,
  })
  .transform(({ kind, epoch, ...rest }) => {
    if (kind !== 'VALID_DURING') return kind === 'NONE' ? { None: true } : { Epoch: epoch };
    return { ValidDuring: { ...rest, maxEpoch: epoch, minTimestamp: null, maxTimestamp: null } };
  });

const protoJson = z
  .object({
    sender: z.string(),
    kind: z.object({
      programmableTransaction: z.object({ inputs: listOf(input), commands: listOf(command) }),
    }),
    gasPayment: z
      .object({ objects: listOf(ref), owner: z.string(), price: u64, budget: u64 })
      .partial()
      .default({}),
    expiration: expiration.optional(),
  })
  .transform(({ sender, kind, expiration, gasPayment }) => {
    const { objects: payment = null, owner = null, price = null, budget = null } = gasPayment;
    const gasData = { payment, owner, price, budget };
    return { version: 2, sender, expiration, gasData, ...kind.programmableTransaction };
  });

const asBytes = z.object({ bcs: z.object({ value: z.base64() }) });

/** Reads the argument of `simulateTransaction`: `{bcs: {value}}`, or proto JSON that may be partial. */
export function readDraft(json: unknown): Draft {
  const bytes = asBytes.safeParse(json);
  if (bytes.success) return decode(bytes.data.bcs.value);
  const parsed = protoJson.safeParse(json);
  if (!parsed.success) throw new Rejection(`Invalid transaction JSON: ${describeIssues(parsed.error)}`);
  try {
    // `restore` checks the rest, and normalises addresses.
    return TransactionDataBuilder.restore(parsed.data as never);
  } catch (error) {
    throw new Rejection(`Invalid transaction JSON: ${messageOf(error)}`);
  }
}
