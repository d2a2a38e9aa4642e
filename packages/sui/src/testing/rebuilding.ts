import { type CoinAmount, DAY } from '@shadowright/core';
import { classify } from '../classify/classify.ts';
import { coinObjectType } from '../move-types.ts';
import type { Argument } from '../read/program.ts';
import type { SuiTransaction } from '../read/transaction.ts';
import type { Holdings, RebuildRequest } from '../rebuild/builder.ts';
import type { UnresolvedTransaction } from '../rebuild/draft.ts';
import type { Rebuilt } from '../rebuild/rebuild.ts';
import { faultsOf } from './well-formed.ts';

/** The request to do a precedent again, a day later. */
export function again(precedent: SuiTransaction, proceeds: CoinAmount | null = null): RebuildRequest {
  const result = classify(precedent);
  if ('skip' in result) throw new Error(`Skipped: ${result.skip}`);
  const { action, amount } = result.activity;
  return { wallet: precedent.sender, action, precedent, amount, proceeds, now: precedent.at + DAY };
}

/** A wallet with coin objects of these sizes, whose ids are 0x1, 0x2, …, and perhaps an address balance. */
export function holding(coin: string, sizes: bigint[], addressBalance = 0n): Holdings {
  const coinBalance = sizes.reduce((sum, size) => sum + size, 0n);
  const objects = sizes.map((size, index) => ({ id: `0x${index + 1}`, json: { balance: `${size}` } }));
  return {
    balances: new Map([[coin, { coinBalance, addressBalance }]]),
    objects: new Map([[coinObjectType(coin), objects]]),
    packages: new Map(),
  };
}

/** The first attempt's commands, one a line, with ids cut short and `#n` for the result of line n. */
export function scriptOf(rebuilt: Rebuilt): string[] {
  const [transaction] = 'attempts' in rebuilt ? rebuilt.attempts : [];
  if (!transaction) throw new Error(JSON.stringify(rebuilt));
  const [fault] = faultsOf(transaction);
  if (fault) throw new Error(fault);
  const list = (...items: Argument[]): string => items.map((item) => show(transaction, item)).join(', ');
  return transaction.kind.programmableTransaction.commands.map((command) => {
    const { moveCall, splitCoins, mergeCoins, transferObjects, makeMoveVector } = command;
    if (moveCall) return `${moveCall.module}::${moveCall.function}(${list(...moveCall.arguments)})`;
    if (splitCoins) return `split(${list(splitCoins.coin, ...splitCoins.amounts)})`;
    if (mergeCoins) return `merge(${list(mergeCoins.coin, ...mergeCoins.coinsToMerge)})`;
    if (transferObjects) return `transfer(${list(...transferObjects.objects, transferObjects.address)})`;
    return `vector(${list(...(makeMoveVector?.elements ?? []))})`;
  });
}

function show({ kind }: UnresolvedTransaction, { input = -1, result }: Argument): string {
  const value = kind.programmableTransaction.inputs[input];
  if (!value) return result === undefined ? 'gas' : `#${result}`;
  if ('objectId' in value) return value.objectId.replace(/^0x0+/, '0x').slice(0, 4);
  if ('fundsWithdrawal' in value) return `withdraw ${value.fundsWithdrawal.amount}`;
  const bytes = Buffer.from(value.pure, 'base64');
  return bytes.length === 8 ? `${bytes.readBigUInt64LE()}` : `0x${bytes.toString('hex', 0, 1)}`;
}
