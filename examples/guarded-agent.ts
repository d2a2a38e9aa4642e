// An agent that does its owner's chore: claim a vault's rewards, redeem them for SUI, and send that on.
// It runs against the sandbox, where "Synthetic routine" has done this every four days and is due again.
import { SuiGraphQLClient } from '@mysten/sui/graphql';
import { Transaction } from '@mysten/sui/transactions';
import { guard, NotAllowedError, Shadowright } from '@shadowright/client';
import { COINS, calls, RECIPIENTS, syntheticKeypair, TYPES } from '@shadowright/sandbox';

const { SUI_GRAPHQL_URL = '', TATUM_API_KEY = '', SHADOWRIGHT_URL, SHADOWRIGHT_TOKEN } = process.env;
const client = new SuiGraphQLClient({
  url: SUI_GRAPHQL_URL,
  network: 'sandbox',
  headers: { 'x-api-key': TATUM_API_KEY },
});

// These two lines are all that Shadowright adds. The key never leaves this process.
const shadowright = new Shadowright({ url: SHADOWRIGHT_URL, token: SHADOWRIGHT_TOKEN });
const signer = guard(syntheticKeypair('Synthetic routine'), { shadowright, network: 'sandbox' });
const owner = signer.toSuiAddress();

async function act(name: string, build: (transaction: Transaction) => void): Promise<void> {
  const transaction = new Transaction();
  build(transaction);
  const { Transaction: executed } = await signer.signAndExecuteTransaction({ transaction, client });
  if (!executed) throw new Error(`The ${name} failed on chain.`);
  console.log(`${name}: allowed, and done in ${executed.digest}`);
}

async function balanceOf(coinType: string): Promise<bigint> {
  return BigInt((await client.getBalance({ owner, coinType })).balance.balance);
}

try {
  const [position] = (await client.listOwnedObjects({ owner, type: TYPES.positionCap })).objects;
  if (!position) throw new Error('The wallet has no position in the vault.');
  await act('claim', (tx) => tx.transferObjects([calls.claimVault(tx, position.objectId)], owner));

  const [rewards, suiBefore] = await Promise.all([balanceOf(COINS.STSUI), balanceOf(COINS.SUI)]);
  await act('redeem', (tx) =>
    tx.transferObjects([calls.redeemLiquid(tx, tx.coin({ type: COINS.STSUI, balance: rewards }))], owner),
  );

  const proceeds = (await balanceOf(COINS.SUI)) - suiBefore;
  await act('send', (tx) => tx.transferObjects([tx.splitCoins(tx.gas, [proceeds])], RECIPIENTS.savings));
} catch (error) {
  if (!(error instanceof NotAllowedError)) throw error;
  console.log(`Left to the owner. ${error.message}`);
}
