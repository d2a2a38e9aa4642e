import { bcs } from '@mysten/sui/bcs';
import { type TransactionData, TransactionDataBuilder } from '@mysten/sui/transactions';
import { messageOf } from '@shadowright/core';
import { Rejection } from './rejection.ts';
import type { ObjectRef } from './world.ts';

/** A transaction that may name objects by id alone, and may lack gas. */
export type Draft = Omit<TransactionData, 'version'>;

export type Program = Pick<Draft, 'inputs' | 'commands'>;

/** A transaction with nothing left to choose. */
export interface Finished {
  program: Program;
  sender: string;
  gas: { payment: ObjectRef[]; owner: string; price: string; budget: string };
  expiration: NonNullable<Draft['expiration']>;
}

export interface Encoded extends Finished {
  bytes: Uint8Array;
  digest: string;
}

export type Withdrawal = NonNullable<Program['inputs'][number]['FundsWithdrawal']>;

/** The address whose balance a withdrawal draws on. */
export function sourceOf(from: Withdrawal['withdrawFrom'], { sender, gas }: Finished): string {
  return from.SenderAllowance?.funder ?? (from.Sponsor ? gas.owner : sender);
}

const envelope = bcs.struct('Envelope', {
  sender: bcs.Address,
  gas: bcs.GasData,
  expiration: bcs.TransactionExpiration,
});

// Encoding a program costs more than running it, and a bot repeats one thousands of times.
const encodedPrograms = new WeakMap<Program, Uint8Array>();
const VERSION_1 = Uint8Array.of(0);

export function encode(transaction: Finished): Encoded {
  const { program } = transaction;
  const kind =
    encodedPrograms.get(program) ??
    Object.assign(new TransactionDataBuilder(), program).build({ onlyTransactionKind: true });
  encodedPrograms.set(program, kind);
  const bytes = Buffer.concat([VERSION_1, kind, envelope.serialize(transaction).toBytes()]);
  return { ...transaction, bytes, digest: TransactionDataBuilder.getDigestFromBytes(bytes) };
}

export function decode(bytes: Uint8Array | string): Draft {
  const given = typeof bytes === 'string' ? Buffer.from(bytes, 'base64') : bytes;
  try {
    const draft = TransactionDataBuilder.fromBytes(Uint8Array.from(given));
    if (Buffer.compare(draft.build(), given) !== 0) throw new Error('they are not in canonical form');
    return draft;
  } catch (error) {
    throw new Rejection(`Invalid transaction bytes: ${messageOf(error)}`);
  }
}
