import { Transaction } from '@mysten/sui/transactions';
import { DAY } from '@shadowright/core';
import { classify, readTransaction } from '@shadowright/sui';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import * as calls from '../move/calls.ts';
import { COINS, ONE_SUI, ONE_USDC, PACKAGES, TYPES, VALIDATOR } from '../move/mainnet.ts';
import { madeUpAddress } from '../random.ts';
import { Chain } from './chain.ts';
import { readDraft } from './read-draft.ts';
import { Rejection } from './rejection.ts';
import { decode } from './transaction.ts';

const { SUI, USDC, STSUI } = COINS;
const FRIEND = madeUpAddress('friend');
const HOLDINGS = ['objects', 'address balance'];

function setUp(holding = 'objects') {
  const clock = { time: Date.UTC(2027, 0, 1), now: () => clock.time };
  const chain = new Chain({ clock });
  return { chain, clock, owner: chain.wallet('owner', holding).address };
}

const activityOf = (node, originals) =>
  classify(readTransaction(JSON.parse(JSON.stringify(node))), originals).activity;
const pay = (amount) => ({ do: 'send', to: FRIEND, amount });

const STEPS = [
  [pay(ONE_SUI), { category: 'transfer', target: FRIEND, coin: SUI }],
  [
    { ...pay(ONE_USDC), coin: USDC },
    { category: 'transfer', target: FRIEND, coin: USDC },
  ],
  [
    { do: 'stake', amount: 2n * ONE_SUI },
    { category: 'stake', verb: 'stake', target: VALIDATOR },
  ],
  [{ do: 'unstake' }, { category: 'stake', verb: 'unstake' }],
  [{ do: 'claimLending' }, { category: 'claim', target: PACKAGES.suilend, coin: USDC }],
  [
    { do: 'deposit', amount: 'proceeds' },
    { category: 'defi', verb: 'deposit', coin: USDC },
  ],
  [{ do: 'claimVault' }, { category: 'claim', target: PACKAGES.alphaLend, coin: STSUI }],
  [
    { do: 'redeemLiquid', amount: 'all' },
    { category: 'stake', verb: 'unstake', target: PACKAGES.stSui },
  ],
  [
    { do: 'mintLiquid', amount: 'proceeds' },
    { category: 'stake', verb: 'stake', target: PACKAGES.stSui },
  ],
  [
    { do: 'swapOnCetus', sell: USDC, amount: ONE_USDC },
    { category: 'swap', coin: USDC, intoCoin: SUI },
  ],
  [
    { do: 'swapOnCetus', sell: SUI, amount: ONE_SUI },
    { category: 'swap', coin: SUI, intoCoin: USDC },
  ],
  [
    { do: 'swapOnDeepBook', sell: SUI, amount: ONE_SUI },
    { category: 'swap', coin: SUI, intoCoin: USDC },
  ],
  [
    { do: 'swapOnDeepBook', sell: USDC, amount: ONE_USDC },
    { category: 'swap', coin: USDC, intoCoin: SUI },
  ],
  [{ do: 'buyNft', amount: ONE_SUI }, { category: 'nft' }],
  [{ do: 'sendNft', to: FRIEND }, { target: FRIEND }],
];

describe.each(HOLDINGS)('a wallet that holds its coins as %s', (holding) => {
  it('takes each kind of step, and the classifier reads it as meant', () => {
    const { chain, owner } = setUp(holding);
    expect(STEPS.map(([step]) => activityOf(chain.act(owner, step)).action)).toMatchObject(
      STEPS.map(([, action]) => action),
    );
  });

  it('lands the bytes that were simulated, under their real digest and with the same result', async () => {
    const { chain, owner } = setUp(holding);
    for (const [step] of STEPS) {
      const bytes = chain.bytes(owner, step);
      const simulated = chain.simulate(decode(bytes));
      const landed = chain.execute(bytes);
      expect(landed).toMatchObject({
        transactionBcs: bytes,
        digest: await Transaction.from(bytes).getDigest(),
      });
      expect(landed.effects.effectsJson).toEqual(simulated.effects.effectsJson);
    }
  });

  it('gives JSON that reads back as the same transaction', () => {
    const { chain, owner } = setUp(holding);
    for (const [step] of STEPS) {
      const bytes = chain.bytes(owner, step);
      const json = JSON.parse(JSON.stringify(chain.simulate(decode(bytes)).transactionJson));
      expect(chain.simulate(readDraft(json)).transactionBcs).toBe(bytes);
      chain.execute(bytes);
    }
  });

  it('holds what its balance changes add up to, whatever it tries', async () => {
    const step = fc
      .tuple(fc.constantFrom(...STEPS), fc.bigInt(0n, 60_000n * ONE_SUI), fc.boolean())
      .map(([[step], amount, resized]) => (resized ? { ...step, amount } : step));
    await fc.assert(
      fc.property(fc.array(step, { maxLength: 8 }), (steps) => {
        const { chain, clock, owner } = setUp(holding);
        const holders = [owner, FRIEND].flatMap((address) =>
          [SUI, USDC, STSUI].map((coin) => [address, coin]),
        );
        const balances = () => holders.map(([address, coin]) => chain.purse(address).balance(coin));
        const expected = balances();
        chain.script(
          owner,
          steps.map((step) => ({ ...step, at: clock.time })),
        );
        const nodes = chain.ledger.histories.get(owner)?.nodes ?? [];
        for (const { address, coinType, amount } of nodes.flatMap(
          ({ effects }) => effects.balanceChangesJson,
        ))
          expected[holders.findIndex((holder) => holder.join() === `${address},${coinType}`)] +=
            BigInt(amount);
        expect(balances()).toEqual(expected);
        expect(expected.filter((balance) => balance < 0n)).toEqual([]);
      }),
      { numRuns: 25 },
    );
  });
});

describe('a transaction that fails', () => {
  it('moves only gas, and emits nothing', () => {
    const { chain, owner } = setUp();
    const tx = chain.build(owner, { do: 'claimLending' });
    tx.transferObjects([tx.splitCoins(tx.gas, [10n ** 18n])], FRIEND);
    expect(chain.execute(chain.bytes(owner, tx)).effects).toMatchObject({
      status: 'FAILURE',
      executionError: { message: expect.stringContaining('Insufficient coin balance') },
      events: { nodes: [] },
      balanceChangesJson: [{ address: owner, coinType: SUI, amount: expect.stringMatching(/^-\d{6}$/) }],
    });
  });

  it('names the call that aborted', () => {
    const { chain, owner } = setUp();
    expect(chain.act(owner, { do: 'stake', amount: 1n }).effects.executionError).toMatchObject({
      abortCode: '10',
      function: { name: 'request_add_stake' },
    });
  });

  it.each([
    ['drops a coin', (tx) => tx.splitCoins(tx.gas, [1]), 'Unused result'],
    ['moves a coin twice', (tx) => tx.transferObjects([tx.gas, tx.gas], FRIEND), 'already moved'],
    ['pays in the wrong coin', (tx) => calls.redeemLiquid(tx, tx.splitCoins(tx.gas, [1])), 'expected'],
  ])('if it %s', (_, add, message) => {
    const { chain, owner } = setUp();
    const tx = new Transaction();
    add(tx);
    expect(chain.execute(chain.bytes(owner, tx)).effects.executionError.message).toContain(message);
  });
});

describe('the chain rejects', () => {
  it('bytes whose gas coin has since been used', () => {
    const { chain, owner } = setUp();
    const stale = chain.bytes(owner, pay(1n));
    chain.act(owner, pay(2n));
    expect(() => chain.execute(stale)).toThrow(/not available for consumption/);
  });

  it("someone else's object", () => {
    const { chain, owner } = setUp();
    const tx = new Transaction();
    tx.transferObjects([chain.world.mint(FRIEND, TYPES.nft)], owner);
    expect(() => chain.execute(chain.bytes(owner, tx))).toThrow(/is not owned by/);
  });

  it('bytes that have expired', () => {
    const { chain, clock, owner } = setUp('address balance');
    const bytes = chain.bytes(owner, pay(1n));
    clock.time += 2 * DAY;
    expect(() => chain.execute(bytes)).toThrow(/not valid in epoch/);
  });

  it('a call that it has no model of, rather than guess', () => {
    const { chain, owner } = setUp();
    const tx = new Transaction();
    tx.moveCall({ target: '0x2::kiosk::default' });
    expect(() => chain.execute(chain.bytes(owner, tx))).toThrow(/cannot execute Move.*kiosk::default/);
  });

  it('whatever is not a transaction, as bytes or as JSON', async () => {
    await fc.assert(
      fc.property(fc.uint8Array(), (bytes) => void expect(() => decode(bytes)).toThrow(Rejection)),
    );
    await fc.assert(
      fc.property(fc.jsonValue(), (json) => void expect(() => readDraft(json)).toThrow(Rejection)),
    );
  });
});

describe('landing', () => {
  it('the same bytes twice pays once', () => {
    const { chain, owner } = setUp('address balance');
    const bytes = chain.bytes(owner, pay(5n));
    expect(chain.execute(bytes)).toBe(chain.execute(bytes));
    expect(chain.purse(FRIEND).balance()).toBe(5n);
  });

  it('never adds to a checkpoint that has been shown', () => {
    const { chain, owner } = setUp();
    const shown = chain.head();
    const { sequenceNumber } = chain.act(owner, pay(1n)).effects.checkpoint;
    expect(sequenceNumber).toBeGreaterThan(shown);
    expect(chain.head()).toBe(sequenceNumber);
  });

  it('a script takes each step when its time comes', () => {
    const { chain, clock, owner } = setUp();
    chain.script(
      owner,
      [-DAY, DAY].map((offset) => ({ ...pay(1n), at: clock.time + offset })),
    );
    expect(chain.purse(FRIEND).balance()).toBe(1n);
    clock.time += DAY;
    expect(chain.purse(FRIEND).balance()).toBe(2n);
  });

  it("a sponsor's gas is charged to the sponsor", () => {
    const { chain, owner } = setUp();
    const sponsor = chain.wallet('sponsor').address;
    const tx = chain.build(owner, { do: 'sendNft', to: FRIEND });
    tx.setGasOwner(sponsor);
    expect(chain.execute(chain.bytes(owner, tx)).effects.balanceChangesJson).toMatchObject([
      { address: sponsor },
    ]);
  });
});

describe('near misses', () => {
  const claim = (chain, owner, where) => activityOf(chain.act(owner, { do: 'claimVault', ...where }));

  it('a twin vault is the same action on another object', () => {
    const { chain, owner } = setUp();
    const venue = chain.twinOf('vault');
    const [usual, other] = [claim(chain, owner), claim(chain, owner, { venue })];
    expect(other.action).toEqual(usual.action);
    expect(other.footprint.sharedObjects).toContain(venue);
    expect(usual.footprint.sharedObjects).not.toContain(venue);
  });

  it('a look-alike package answers the same calls under its own id', () => {
    const { chain, owner } = setUp();
    const copy = chain.world.packages.lookAlike('alphaLend');
    const node = chain.act(owner, { do: 'claimVault', package: copy });
    const originals = new Map([[copy, chain.world.packages.get(copy).original]]);
    expect(activityOf(node, originals).action).toMatchObject({ category: 'claim', target: copy });
  });

  it('a copied coin has the symbol and not the type', () => {
    const { chain, owner } = setUp();
    const coin = chain.copyOfCoin(USDC);
    chain.fund(owner, 9n, coin);
    expect(activityOf(chain.act(owner, { ...pay(9n), coin })).action.coin).not.toBe(USDC);
    expect(chain.world.coins.get(coin).symbol).toBe('USDC');
  });

  it('after an upgrade, owners call the new version and a retired one aborts', () => {
    const { chain, owner } = setUp();
    const stale = chain.build(owner, { do: 'claimVault' });
    const newest = chain.world.packages.upgrade('alphaLend', { retireOlder: true });
    expect(chain.execute(chain.bytes(owner, stale)).effects.status).toBe('FAILURE');
    const fresh = chain.act(owner, { do: 'claimVault' });
    expect(fresh.effects.status).toBe('SUCCESS');
    expect(decode(fresh.transactionBcs).commands[0].MoveCall.package).toBe(newest);
  });
});
