import { SuiGraphQLClient } from '@mysten/sui/graphql';
import { Transaction } from '@mysten/sui/transactions';
import { DAY } from '@shadowright/core';
import { describe, expect, it } from 'vitest';
import { syntheticKeypair } from '../chain/wallet.ts';
import { COINS, ONE_SUI, PACKAGES, TYPES, UPGRADES } from '../move/mainnet.ts';
import { madeUpAddress } from '../random.ts';
import { PASSING_FAULTS } from './faults.ts';
import { gatewayForTest, post } from './testing.ts';

const HEAD = '{ checkpoint { sequenceNumber } }';
const FRIEND = madeUpAddress('friend');
const times = (count, text) => Array.from({ length: count }, (_, n) => `a${n}: ${text}`).join(' ');

function stoppedClock() {
  const clock = { time: Date.UTC(2027, 0, 30), now: () => clock.time };
  return clock;
}

describe("Tatum's plan", () => {
  it('wants the key, and quotes a wrong one', async () => {
    const gateway = await gatewayForTest();
    expect(await (await post(gateway, HEAD, {}, null)).json()).toMatchObject({
      statusCode: 401,
      errorCode: 'ip-address-key.unauthorized',
    });
    expect(await (await post(gateway, HEAD, {}, 'mistyped')).json()).toMatchObject({
      errorCode: 'subscription.invalid',
      message: expect.stringContaining('mistyped'),
    });
    expect(gateway.usage).toEqual({ requests: 2, credits: 0, refused: { 401: 2 } });
  });

  it('allows three requests a second, and says when to try again', async () => {
    const clock = stoppedClock();
    const gateway = await gatewayForTest({ clock, limits: {} });
    const replies = await Promise.all([1, 2, 3, 4].map(() => post(gateway, HEAD)));
    expect(
      replies.filter(({ ok }) => !ok).map((reply) => [reply.status, reply.headers.get('retry-after')]),
    ).toEqual([[429, '1']]);
    clock.time += 1000;
    expect((await post(gateway, HEAD)).status).toBe(200);
  });

  it('stops at the credits, renews them with the month, and reports them by day', async () => {
    const clock = stoppedClock();
    const gateway = await gatewayForTest({ clock, limits: { credits: 5 } });
    const status = async () => (await post(gateway, HEAD)).status;
    expect([await status(), await status(), await status()]).toEqual([200, 200, 402]);
    clock.time += 2 * DAY;
    expect(await status()).toBe(200);
    expect(
      await (await fetch(gateway.usageUrl, { headers: { 'x-api-key': gateway.apiKey } })).json(),
    ).toEqual([
      { day: '01/30/2027', usage: 4 },
      { day: '02/01/2027', usage: 3 },
    ]);
  });
});

describe('the server refuses', () => {
  it.each([
    ['a long query', `{ chainIdentifier ${' '.repeat(5000)} }`, {}, /too large/],
    [
      'long variables',
      'query ($d: String!) { transaction(digest: $d) { digest } }',
      { d: 'x'.repeat(5000) },
      /too large/,
    ],
    ['a large page', '{ transactions(first: 51) { nodes { digest } } }', {}, /51 > 50/],
    [
      'too many rich queries',
      `{ ${times(22, 'transactions { nodes { digest } }')} }`,
      {},
      /maximum number \(21\)/,
    ],
    [
      'fifteen coins at once',
      `{ ${times(15, 'coinMetadata(coinType: "0x2::sui::SUI") { symbol }')} }`,
      {},
      /\(21\)/,
    ],
    [
      'too many fields',
      `{ ${times(20, 'checkpoint { ...F }')} } fragment F on Checkpoint { ${times(15, 'digest')} }`,
      {},
      /300/,
    ],
    [
      'deep nesting',
      `{ package(address: "0x2") ${'{ packageAt '.repeat(20)} { version } ${'}'.repeat(20)} }`,
      {},
      /nesting/,
    ],
    ["what Sui's schema lacks", '{ transactionBlocks { nodes { digest } } }', {}, /Cannot query field/],
    ['bad syntax', '{ checkpoint', {}, /Syntax Error/],
    ['a bad address', '{ address(address: "0xzz") { address } }', {}, /SuiAddress/],
    [
      'a field that it does not model',
      '{ protocolConfigs { protocolVersion } }',
      {},
      /does not model Query.protocolConfigs/,
    ],
    [
      'a filter that it does not model',
      '{ transactions(filter: {function: "0x2"}) { nodes { digest } } }',
      {},
      /does not model/,
    ],
  ])('%s', async (_, query, variables, message) => {
    const gateway = await gatewayForTest();
    expect((await gateway.ask(query, variables)).errors).toMatchObject([
      { message: expect.stringMatching(message) },
    ]);
  });
});

describe('faults', () => {
  it.each([
    ['tooFast', /^429$/],
    ['badKey', /^401$/],
    ['outOfCredits', /^402$/],
    ['forbidden', /^403$/],
    ['serverError', /^50\d$/],
    ['droppedConnection', /^fetch failed$/],
  ])('%s strikes when ordered, and then passes', async (fault, outcome) => {
    const gateway = await gatewayForTest();
    gateway.faults.next(fault);
    const attempt = () =>
      post(gateway, HEAD).then(
        ({ status }) => String(status),
        ({ message }) => message,
      );
    expect(await attempt()).toMatch(outcome);
    expect(await attempt()).toBe('200');
  });

  it('a timeout is a GraphQL error', async () => {
    const gateway = await gatewayForTest({ faults: { timeout: 1 }, stallMs: 1 });
    expect((await gateway.ask(HEAD)).errors).toMatchObject([{ extensions: { code: 'REQUEST_TIMEOUT' } }]);
  });

  it('follow the seed', async () => {
    const faults = Object.fromEntries(PASSING_FAULTS.map((fault) => [fault, 0.2]));
    const statuses = async (seed) => {
      const gateway = await gatewayForTest({ seed, faults, stallMs: 0 });
      const seen = [];
      while (seen.length < 15)
        seen.push(
          await post(gateway, HEAD).then(
            ({ status }) => status,
            () => 0,
          ),
        );
      return seen;
    };
    expect(await statuses(7)).toEqual(await statuses(7));
    expect(await statuses(7)).not.toEqual(await statuses(8));
  });
});

describe('looking up', () => {
  it('a package gives its first and its newest version', async () => {
    const gateway = await gatewayForTest();
    const newest = gateway.chain.world.packages.upgrade('stSui');
    const { data } = await gateway.ask(`{
      package(address: "${UPGRADES.stSui}") { original: packageAt(version: 1) { address } newest: packageAt { address } }
      multiGetPackages(keys: [{address: "${newest}", version: 1}, {address: "0x99"}]) { address } }`);
    expect(data).toEqual({
      package: { original: { address: PACKAGES.stSui }, newest: { address: newest } },
      multiGetPackages: [{ address: PACKAGES.stSui }, null],
    });
  });

  it('a name gives its address, in either spelling', async () => {
    const gateway = await gatewayForTest();
    gateway.chain.world.names.set('friend.sui', FRIEND);
    const { data } = await gateway.ask(`{ address(name: "@friend") { address }
      nameRecord(name: "Friend.sui") { target { address } } unknown: nameRecord(name: "nobody.sui") { domain } }`);
    expect(data).toEqual({
      address: { address: FRIEND },
      nameRecord: { target: { address: FRIEND } },
      unknown: null,
    });
  });

  it("a transaction's objects gives their types", async () => {
    const gateway = await gatewayForTest();
    const { digest } = gateway.chain.act(gateway.chain.wallet('owner').address, {
      do: 'stake',
      amount: ONE_SUI,
    });
    const { data } = await gateway.ask(`{ transactionEffects(digest: "${digest}") { objectChanges {
      nodes { idCreated outputState { asMoveObject { contents { type { repr } } } } } } } }`);
    expect(data.transactionEffects.objectChanges.nodes.filter(({ idCreated }) => idCreated)).toMatchObject([
      { outputState: { asMoveObject: { contents: { type: { repr: TYPES.stakedSui } } } } },
    ]);
  });
});

describe("Sui's own SDK", () => {
  async function setUp(holding) {
    const gateway = await gatewayForTest();
    const headers = { 'x-api-key': gateway.apiKey };
    const client = new SuiGraphQLClient({ url: gateway.url, network: 'localnet', headers });
    return { gateway, client, owner: gateway.chain.wallet('owner', holding).address };
  }

  function payment(sender, type = COINS.SUI) {
    const tx = new Transaction();
    tx.setSender(sender);
    tx.transferObjects([tx.coin({ type, balance: 1000n })], FRIEND);
    return tx;
  }

  it.each([
    ['objects', 'SUI'],
    ['objects', 'USDC'],
    ['address balance', 'SUI'],
    ['address balance', 'USDC'],
  ])('builds, signs and lands a payment from %s, in %s', async (holding, symbol) => {
    const { client, owner } = await setUp(holding);
    const coinType = COINS[symbol];
    const transaction = await payment(owner, coinType).build({ client });
    const { signature } = await syntheticKeypair('owner').signTransaction(transaction);
    const result = await client.executeTransaction({ transaction, signatures: [signature] });
    expect(result.Transaction.digest).toBe(await Transaction.from(transaction).getDigest());
    expect((await client.getBalance({ owner: FRIEND, coinType })).balance.balance).toBe('1000');
  });

  it("cannot land a transaction with a stranger's signature", async () => {
    const { client, owner } = await setUp();
    const transaction = await payment(owner).build({ client });
    const { signature } = await syntheticKeypair('stranger').signTransaction(transaction);
    await expect(client.executeTransaction({ transaction, signatures: [signature] })).rejects.toThrow(
      /signature/,
    );
  });

  it('sees an empty wallet succeed, unless it asks for gas selection', async () => {
    const { client } = await setUp();
    const transaction = new Transaction();
    transaction.setSender(madeUpAddress('penniless'));
    transaction.transferObjects([transaction.splitCoins(transaction.gas, [ONE_SUI])], FRIEND);
    expect((await client.simulateTransaction({ transaction })).$kind).toBe('Transaction');
    await expect(client.simulateTransaction({ transaction, doGasSelection: true })).rejects.toThrow(
      /Insufficient/,
    );
  });

  it('hears of an object that does not exist', async () => {
    const { client, owner } = await setUp();
    const transaction = payment(owner);
    transaction.transferObjects([madeUpAddress('nothing')], FRIEND);
    await expect(transaction.build({ client })).rejects.toThrow(/Could not find the referenced object/);
  });

  it('simulates a transaction larger than a query may be, and changes nothing', async () => {
    const { gateway, client, owner } = await setUp();
    const transaction = payment(owner);
    transaction.pure.string('x'.repeat(10_000));
    expect((await client.simulateTransaction({ transaction, doGasSelection: true })).$kind).toBe(
      'Transaction',
    );
    expect(gateway.chain.purse(FRIEND).balance()).toBe(0n);
  });
});
