import { Transaction, type TransactionObjectArgument } from '@mysten/sui/transactions';
import * as calls from '../move/calls.ts';
import { COINS, type Protocol, TYPES } from '../move/mainnet.ts';
import type { TransactionNode } from './node.ts';
import { Purse } from './purse.ts';
import type { World } from './world.ts';

/** `all` is the whole balance; `proceeds` is what the wallet's last transaction brought in, before gas. */
export type Amount = bigint | 'all' | 'proceeds';

/** One thing that a wallet does, in one transaction. What it gets goes to the wallet itself. */
export type Step = calls.Where &
  (
    | { do: 'send'; to: string; amount: Amount; coin?: string }
    | { do: 'stake'; amount: Amount; validator?: string }
    | { do: 'swapOnCetus' | 'swapOnDeepBook'; sell: string; amount: Amount; minimum?: bigint }
    | ({ do: 'placeOrder' } & calls.Order)
    | ({ do: 'bridge'; amount: Amount } & calls.Destination)
    | { do: 'mintLiquid' | 'redeemLiquid' | 'deposit' | 'buyNft'; amount: Amount }
    | { do: 'unstake' | 'claimLending' | 'claimVault' }
    | { do: 'sendNft'; to: string }
  );

const { SUI, USDC, STSUI } = COINS;

/** The transaction for a step, as the sender's holdings are now. It calls each package's newest version. */
export function buildStep(step: Step, sender: string, world: World, last?: TransactionNode): Transaction {
  const tx = new Transaction();
  const purse = new Purse(sender, world);
  const sized = (coin: string, amount: Amount): bigint =>
    amount === 'all' ? purse.balance(coin) : amount === 'proceeds' ? proceeds(last, coin) : amount;
  const pay = (coin: string, amount: Amount): TransactionObjectArgument =>
    purse.coin(tx, coin, sized(coin, amount));
  const keep = (...coins: TransactionObjectArgument[]): unknown => tx.transferObjects(coins, sender);
  const at = (protocol: Protocol): calls.Where => ({
    package: step.package ?? world.packages.newest(protocol),
    venue: step.venue,
  });

  tx.setSender(sender);
  switch (step.do) {
    case 'send': {
      const { coin = SUI, amount, to } = step;
      tx.transferObjects([coin === SUI && amount === 'all' ? tx.gas : pay(coin, amount)], to);
      break;
    }
    case 'sendNft':
      tx.transferObjects([purse.object(TYPES.nft)], step.to);
      break;
    case 'stake':
      calls.stake(tx, pay(SUI, step.amount), step.validator);
      break;
    case 'unstake':
      calls.unstake(tx, purse.object(TYPES.stakedSui));
      break;
    case 'claimLending':
      keep(calls.claimLending(tx, purse.object(TYPES.obligationCap), at('suilend')));
      break;
    case 'deposit':
      calls.deposit(tx, pay(USDC, step.amount), purse.object(TYPES.obligationCap), at('suilend'));
      break;
    case 'claimVault':
      keep(calls.claimVault(tx, purse.object(TYPES.positionCap), at('alphaLend')));
      break;
    case 'mintLiquid':
      keep(calls.mintLiquid(tx, pay(SUI, step.amount), at('stSui')));
      break;
    case 'redeemLiquid':
      keep(calls.redeemLiquid(tx, pay(STSUI, step.amount), at('stSui')));
      break;
    case 'swapOnCetus': {
      const sale = { ...step, ...at('cetusRouter'), amount: sized(step.sell, step.amount) };
      keep(...calls.swapOnCetus(tx, pay(sale.sell, sale.amount), sale));
      break;
    }
    case 'swapOnDeepBook':
      keep(...calls.swapOnDeepBook(tx, pay(step.sell, step.amount), { ...step, ...at('deepBook') }));
      break;
    case 'placeOrder':
      calls.placeOrder(tx, { ...step, ...at('deepBook') });
      break;
    case 'bridge':
      calls.bridge(tx, pay(USDC, step.amount), step);
      break;
    case 'buyNft':
      calls.buyNft(tx, pay(SUI, step.amount), at('tradePort'));
  }
  return tx;
}

function proceeds(last: TransactionNode | undefined, coin: string): bigint {
  if (!last) return 0n;
  const { balanceChangesJson, effectsJson } = last.effects;
  const { computationCost, storageCost, storageRebate } = effectsJson.gasUsed;
  const fee = coin === SUI ? BigInt(computationCost) + BigInt(storageCost) - BigInt(storageRebate) : 0n;
  const change = balanceChangesJson.find(
    ({ address, coinType }) => address === last.transactionJson.sender && coinType === coin,
  );
  const gained = BigInt(change?.amount ?? 0) + fee;
  return gained > 0n ? gained : 0n;
}
