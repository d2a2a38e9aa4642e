import { readFileSync } from 'node:fs';
import { Transaction } from '@mysten/sui/transactions';
import { HOUR } from '@shadowright/core';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { noRealData, realData } from '../../../../tests/support/data.ts';
import { MAINNET_FLOOR } from '../chain/checkpoints.ts';
import * as calls from '../move/calls.ts';
import { ONE_SUI, PACKAGES } from '../move/mainnet.ts';
import { addBulkWallets } from '../wallets/bulk.ts';
import { gatewayForTest } from './testing.ts';

const PAGE = 'pageInfo { hasNextPage hasPreviousPage startCursor endCursor }';
const listing = (
  field,
  filter,
  nodes,
) => `query ($filter: ${filter}, $first: Int, $after: String, $last: Int, $before: String) {
  page: ${field}(filter: $filter, first: $first, after: $after, last: $last, before: $before) { ${PAGE} nodes { ${nodes} } } }`;
const HISTORY = listing(
  'transactions',
  'TransactionFilter',
  'effects { checkpoint { sequenceNumber } } sender { address }',
);
const DIGESTS = listing('transactions', 'TransactionFilter', 'digest');
const EVENTS = listing(
  'events',
  'EventFilter',
  'sequenceNumber timestamp sender { address } contents { type { repr } }',
);

async function readAll(gateway, query, filter, { size = 50, backwards = false } = {}) {
  const nodes = [];
  for (let cursor = null, more = true; more; ) {
    const paging = backwards ? { last: size, before: cursor } : { first: size, after: cursor };
    const { pageInfo, nodes: page } = (await gateway.ask(query, { filter, ...paging })).data.page;
    nodes.splice(backwards ? 0 : nodes.length, 0, ...page);
    more = backwards ? pageInfo.hasPreviousPage : pageInfo.hasNextPage;
    cursor = backwards ? pageInfo.startCursor : pageInfo.endCursor;
  }
  return nodes;
}

async function withWallets(bulk, options) {
  const gateway = await gatewayForTest(options);
  const wallets = addBulkWallets(gateway.chain, bulk).map(({ address }) => address);
  return { gateway, wallets, sentAddress: wallets[0] };
}

const checkpointOf = (node) => node.effects.checkpoint.sequenceNumber;

describe('listing transactions', () => {
  it('gives each once and in order, whatever the direction, the page size and the short or empty pages', async () => {
    const { gateway } = await withWallets({ wallets: 3, decisions: 12, everyMs: 100 });
    const whole = await readAll(gateway, HISTORY, {});
    expect(whole).toHaveLength(36);
    expect(whole.map(checkpointOf)).toEqual(whole.map(checkpointOf).toSorted((a, b) => a - b));
    gateway.faults.rates = { shortPage: 0.3, emptyPage: 0.3 };
    await fc.assert(
      fc.asyncProperty(
        fc.record({ size: fc.integer({ min: 3, max: 50 }), backwards: fc.boolean() }),
        async (how) => {
          expect(await readAll(gateway, HISTORY, {}, how)).toEqual(whole);
        },
      ),
      { numRuns: 12 },
    );
    expect(Object.keys(gateway.faults.struck).sort()).toEqual(['emptyPage', 'shortPage']);
  });

  it('treats checkpoint bounds as exclusive', async () => {
    const { gateway, sentAddress } = await withWallets({ wallets: 2, decisions: 5 });
    const all = (await readAll(gateway, HISTORY, { sentAddress })).map(checkpointOf);
    const inner = await readAll(gateway, HISTORY, {
      sentAddress,
      afterCheckpoint: all[0],
      beforeCheckpoint: all[4],
    });
    expect(inner.map(checkpointOf)).toEqual(all.slice(1, 4));
  });

  it('shows nothing before its time', async () => {
    const clock = { time: Date.now(), now: () => clock.time };
    const bulk = { wallets: 1, decisions: 10, until: clock.time + 4 * HOUR };
    const { gateway, sentAddress } = await withWallets(bulk, { clock });
    expect(await readAll(gateway, DIGESTS, { sentAddress })).toHaveLength(6);
    clock.time += 4 * HOUR;
    expect(await readAll(gateway, DIGESTS, { sentAddress })).toHaveLength(10);
  });

  it('fails below the floor, naming it only in the chain of causes', async () => {
    const { gateway, sentAddress } = await withWallets(
      { wallets: 1, decisions: 1 },
      { floor: MAINNET_FLOOR },
    );
    expect((await gateway.ask(DIGESTS, { filter: { sentAddress }, last: 1 })).errors).toMatchObject([
      {
        message: 'Failed to list transactions',
        extensions: {
          code: 'INTERNAL_SERVER_ERROR',
          chain: [expect.stringMatching(/lowest available checkpoint is 237661232$/)],
        },
      },
    ]);
    const filter = { sentAddress, afterCheckpoint: MAINNET_FLOOR };
    expect(await readAll(gateway, DIGESTS, filter)).toHaveLength(1);
    gateway.faults.next('movingFloor');
    expect((await gateway.ask(DIGESTS, { filter })).errors[0].extensions.chain[0]).toContain(
      `${MAINNET_FLOOR + 1000}`,
    );
  });

  it('fails one alias and answers the rest', async () => {
    const { gateway, wallets } = await withWallets({ wallets: 2, decisions: 1 });
    gateway.faults.next('partialError');
    const aliases = wallets.map(
      (wallet, n) => `w${n}: transactions(filter: {sentAddress: "${wallet}"}) { nodes { digest } }`,
    );
    expect(await gateway.ask(`{ ${aliases.join(' ')} }`)).toMatchObject({
      data: { w0: null, w1: { nodes: [{}] } },
      errors: [{ path: ['w0'] }],
    });
  });

  it('finds what it listed by digest, unless the lookup lags or the floor has passed it', async () => {
    const { gateway, sentAddress } = await withWallets({ wallets: 1, decisions: 2 });
    const listed = await readAll(gateway, DIGESTS, { sentAddress });
    const query = 'query ($keys: [String!]!) { found: multiGetTransactions(keys: $keys) { digest } }';
    const lookUp = async () =>
      (await gateway.ask(query, { keys: listed.map(({ digest }) => digest) })).data.found;
    gateway.faults.next('laggingLookup');
    expect(await lookUp()).toEqual([null, listed[1]]);
    expect(await lookUp()).toEqual(listed);
    gateway.floor = gateway.chain.head() + 100;
    expect(await lookUp()).toEqual([null, null]);
  });

  it('refuses any cursor that it did not give', async () => {
    const gateway = await gatewayForTest();
    const cursors = fc.oneof(
      fc.string({ minLength: 1 }),
      fc.json().map((json) => Buffer.from(json).toString('base64')),
    );
    await fc.assert(
      fc.asyncProperty(cursors, async (after) => {
        expect((await gateway.ask(DIGESTS, { after })).errors).toMatchObject([{ message: 'Invalid cursor' }]);
      }),
      { numRuns: 30 },
    );
  });
});

describe('events', () => {
  it("are found by package, module or a generic type's name, across senders", async () => {
    const { gateway, wallets } = await withWallets({ wallets: 3, decisions: 9, surprises: 0 });
    for (const type of [PACKAGES.stSui, `${PACKAGES.stSui}::events`, `${PACKAGES.stSui}::events::Event`]) {
      const events = await readAll(gateway, EVENTS, { type }, { size: 4, backwards: true });
      expect(events).toHaveLength(9);
      expect(new Set(events.map(({ sender }) => sender.address))).toEqual(new Set(wallets));
    }
    expect(await readAll(gateway, EVENTS, { type: '0x3::validator' })).toEqual([]);
  });

  it('of one transaction are paged beyond fifty', async () => {
    const gateway = await gatewayForTest();
    const tx = new Transaction();
    for (let count = 0; count < 60; count += 1) calls.stake(tx, tx.splitCoins(tx.gas, [ONE_SUI]));
    tx.setGasBudget(ONE_SUI);
    const { digest } = gateway.chain.execute(gateway.chain.bytes(gateway.chain.wallet('staker').address, tx));
    const query = `query ($after: String) { effects: transactionEffects(digest: "${digest}") {
      events(first: 50, after: $after) { ${PAGE} nodes { sequenceNumber } } } }`;
    const first = (await gateway.ask(query)).data.effects.events;
    const second = (await gateway.ask(query, { after: first.pageInfo.endCursor })).data.effects.events;
    const numbers = (events) => events.map(({ sequenceNumber }) => sequenceNumber);
    expect([first, second].map(({ pageInfo }) => pageInfo.hasNextPage)).toEqual([true, false]);
    expect(numbers([...first.nodes, ...second.nodes])).toEqual([...Array(60).keys()]);
    expect(numbers(await readAll(gateway, EVENTS, {}, { size: 7, backwards: true }))).toEqual([
      ...Array(60).keys(),
    ]);
  });
});

describe.skipIf(noRealData)('real transactions', () => {
  const read = (name) =>
    readFileSync(realData(`sui/${name}`), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));

  it('are served as they were given, in chain order', async () => {
    const transactions = read('busy-wallet.jsonl');
    const gateway = await gatewayForTest({ transactions });
    const fields = `digest transactionBcs transactionJson effects { status timestamp checkpoint { sequenceNumber }
      effectsJson balanceChangesJson events(first: 50) { nodes { contents { type { repr } json } } } }`;
    const bySender = Map.groupBy(transactions, ({ transactionJson }) => transactionJson.sender);
    expect(bySender.size).toBe(2);
    for (const [sentAddress, given] of bySender) {
      const served = await readAll(gateway, listing('transactions', 'TransactionFilter', fields), {
        sentAddress,
      });
      expect(given).toMatchObject(served);
    }
  });
});
