import { bcs } from '@mysten/sui/bcs';
import { Transaction } from '@mysten/sui/transactions';
import { type Activity, SUI } from '@shadowright/core';
import { classify } from '../classify/classify.ts';
import type { Originals } from '../classify/originals.ts';
import { PROTOCOLS } from '../protocols/table.ts';
import { readTransaction, type SuiTransaction } from '../read/transaction.ts';
import { readUnsigned } from '../read/unsigned.ts';

export const id = (digit: string): string => `0x${digit.repeat(64 / digit.length)}`;

export const ME = id('a');
export const FRIEND = id('b');
export const STRANGER = id('c');
export const APP = id('d');
export const GAS_COIN = id('e');
export const POOL = id('f');
export const USDC = '0xdba34672e30cb065b1f93e3ab55318768fd6fef66c15942c9f7cb846e2f900e7::usdc::USDC';
export const ONE = 1_000_000_000n;
export const AT = Date.parse('2026-03-01T12:00:00Z');

const ANY_DIGEST = '1'.repeat(32);

export function packageOf(protocol: string): string {
  return PROTOCOLS.find(({ name }) => name === protocol)?.id ?? '';
}

type Owner = string | null;

/** A made-up transaction and what it did. */
export interface Example {
  /** Targets to call with no arguments, or a function that writes the commands. */
  does: string[] | ((tx: Transaction) => unknown);
  /** Net changes before gas: amount, coin and, unless it is `ME`, address. */
  moves?: [bigint, string, string?][];
  events?: (string | { type: string; json: unknown })[];
  /** An owner is an address, a kind such as `SHARED`, or null where the object does not exist. */
  objects?: { id: string; type?: string; from: Owner; to: Owner; wrapped?: true }[];
  gasOwner?: string;
  /** Negative for a rebate. */
  fee?: bigint;
}

export function owned(tx: Transaction, objectId: string): ReturnType<Transaction['objectRef']> {
  return tx.objectRef({ objectId, version: 1, digest: ANY_DIGEST });
}

export function shared(tx: Transaction, objectId: string): ReturnType<Transaction['sharedObjectRef']> {
  return tx.sharedObjectRef({ objectId, initialSharedVersion: 1, mutable: true });
}

export function bytesOf({ does, gasOwner = ME }: Example): string {
  const tx = new Transaction();
  if (typeof does === 'function') does(tx);
  else for (const target of does) tx.moveCall({ target });
  const { inputs, commands } = tx.getData();
  const gasData = {
    owner: gasOwner,
    price: 750,
    budget: 50_000_000,
    payment: [{ objectId: GAS_COIN, version: 1, digest: ANY_DIGEST }],
  };
  const kind = { ProgrammableTransaction: { inputs, commands } as never };
  return bcs.TransactionData.serialize({
    V1: { sender: ME, gasData, kind, expiration: { None: true } },
  }).toBase64();
}

function ownerOf(owner: Owner): object | undefined {
  if (owner === null) return undefined;
  return owner.startsWith('0x') ? { kind: 'ADDRESS', address: owner } : { kind: owner };
}

export function effectsOf({
  moves = [],
  events = [],
  objects = [],
  gasOwner = ME,
  fee = 2_000_000n,
}: Example): object {
  return {
    status: 'SUCCESS',
    effectsJson: {
      gasUsed: { computationCost: '1000000', storageCost: '9000000', storageRebate: `${10_000_000n - fee}` },
      changedObjects: objects.map(({ id, type, from, to, wrapped }) => ({
        objectId: id,
        objectType: type,
        inputOwner: ownerOf(from),
        outputOwner: ownerOf(to),
        idOperation: from === null ? 'CREATED' : to === null && !wrapped ? 'DELETED' : 'NONE',
      })),
    },
    balanceChangesJson: [...moves, [-fee, SUI, gasOwner]].map(([amount, coinType, address = ME]) => ({
      address,
      coinType,
      amount: `${amount}`,
    })),
    events: {
      nodes: events
        .map((event) => (typeof event === 'string' ? { type: event, json: null } : event))
        .map(({ type, json }) => ({ contents: { type: { repr: type }, json } })),
    },
  };
}

/** The example as GraphQL would give it, as one line of JSON. */
export function lineOf(example: Example, checkpoint = 1): string {
  const { digest, program, gasOwner } = readUnsigned(bytesOf(example));
  const node = {
    digest,
    transactionJson: {
      sender: ME,
      kind: { kind: 'PROGRAMMABLE_TRANSACTION', programmableTransaction: program },
      gasPayment: { owner: gasOwner, budget: '50000000', objects: [{ objectId: GAS_COIN }] },
    },
    effects: {
      ...effectsOf(example),
      timestamp: new Date(AT).toISOString(),
      checkpoint: { sequenceNumber: checkpoint },
    },
  };
  return JSON.stringify(node, (_, value) => (typeof value === 'bigint' ? `${value}` : value));
}

export function transactionOf(example: Example, checkpoint = 1): SuiTransaction {
  return readTransaction(JSON.parse(lineOf(example, checkpoint)));
}

export function activityOf(example: Example, originals?: Originals): Activity {
  const result = classify(transactionOf(example), originals);
  if ('skip' in result) throw new Error(`Skipped: ${result.skip}`);
  return result.activity;
}

/** `ME` pays `amount` of SUI from the gas coin. */
export function payment(amount: bigint, to = FRIEND): Example {
  return {
    does: (tx) => tx.transferObjects([tx.splitCoins(tx.gas, [amount])[0]], to),
    moves: [
      [-amount, SUI],
      [amount, SUI, to],
    ],
  };
}
