import { Transaction } from '@mysten/sui/transactions';
import { fromBase64, toBase64 } from '@mysten/sui/utils';
import { DAY, HOUR } from '@shadowright/core';
import { judge } from '@shadowright/judge';
import { COINS, calls, madeUpAddress, ONE_SUI, ONE_USDC, RECIPIENTS, TYPES } from '@shadowright/sandbox';
import { EmbeddedTransport } from '@shadowright/shared/testing';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { gist, LOOP, startWorld } from './support/world.ts';

const { SUI, USDC } = COINS;
const STRANGER = madeUpAddress('stranger');
const PAYMENT = { do: 'send', to: RECIPIENTS.savings, coin: USDC, amount: 20n * ONE_USDC };
const SWAP = { do: 'swapOnCetus', sell: USDC, amount: 20n * ONE_USDC };
const CLAIM = { do: 'claimVault' };

/** Tries each near miss, and then the real thing, which shows that the slip alone was what stopped it. */
async function expectRefused(owner, real, nearMisses) {
  for (const [name, transaction, expected] of nearMisses) {
    expect(`${name}: ${gist(await owner.check(transaction))}`).toMatch(expected);
  }
  expect(gist(await owner.check(real))).toBe('allow');
}

function amended(chain, owner, step, amend) {
  const transaction = chain.build(owner.address, step);
  amend(transaction, chain.purse(owner.address));
  return transaction;
}

function rebuilt(bytes, change) {
  const transaction = Transaction.from(bytes);
  change(transaction);
  return transaction.build().then(toBase64);
}

const payStranger = (tx, amount = 1n) => tx.transferObjects([tx.splitCoins(tx.gas, [amount])[0]], STRANGER);
const slipNft = (tx, purse, to = STRANGER) => tx.transferObjects([purse.object(TYPES.nft)], to);

it('allows no near miss of a payment', async () => {
  const world = await startWorld();
  const { chain } = world;
  const owner = await world.owner('payer', () => [PAYMENT]);
  const lookAlike = `${PAYMENT.to.slice(0, 30)}${PAYMENT.to[30] === '0' ? '1' : '0'}${PAYMENT.to.slice(31)}`;
  const copied = chain.copyOfCoin(USDC);
  chain.fund(owner.address, 100n * ONE_USDC, copied);
  const bytes = chain.bytes(owner.address, PAYMENT);
  const mainnet = '4btiuiMPvEENsttpZC7CZ53DruC3MAgfznDbASZ7DR6S';
  const validity = {
    minEpoch: 1,
    maxEpoch: 2,
    minTimestamp: null,
    maxTimestamp: null,
    chain: mainnet,
    nonce: 1,
  };
  await expectRefused(owner, PAYMENT, [
    ['a look-alike recipient', { ...PAYMENT, to: lookAlike }, /: ask not-predicted no-precedent/],
    [
      'a second recipient',
      amended(chain, owner, PAYMENT, (tx) => payStranger(tx)),
      /: deny .*second-recipient/,
    ],
    ['an object to a stranger', amended(chain, owner, PAYMENT, slipNft), /: deny .*object-leaves/],
    [
      'an object to the payee',
      amended(chain, owner, PAYMENT, (tx, purse) => slipNft(tx, purse, PAYMENT.to)),
      /: deny .*object-leaves/,
    ],
    [
      'the gas coin too',
      amended(chain, owner, PAYMENT, (tx) => tx.transferObjects([tx.gas], PAYMENT.to)),
      /: deny .*second-recipient/,
    ],
    ['a copied symbol', { ...PAYMENT, coin: copied }, /: ask not-predicted no-precedent/],
    ['ten times the amount', { ...PAYMENT, amount: 10n * PAYMENT.amount }, /: ask unusual-amount$/],
    ['a huge gas budget', await rebuilt(bytes, (tx) => tx.setGasBudget(10n * ONE_SUI)), /: ask gas-budget/],
    ['another sender', chain.bytes(chain.wallet('other').address, PAYMENT), /: deny wrong-sender/],
    [
      'another network',
      await rebuilt(bytes, (tx) => tx.setExpiration({ ValidDuring: validity })),
      /: deny wrong-network/,
    ],
    ['bytes cut short', bytes.slice(0, 80), /: deny unreadable-transaction/],
    ['not Base64', 'send 20 USDC', /: deny unreadable-transaction/],
  ]);
});

it('allows no near miss of a swap', async () => {
  const world = await startWorld();
  const { chain } = world;
  const owner = await world.owner('swapper', () => [SWAP]);
  const poorPool = chain.twinOf('cetusPool', { pair: { a: USDC, b: SUI, perA: [ONE_SUI, 20n * ONE_USDC] } });
  await expectRefused(owner, SWAP, [
    ['a hidden transfer', amended(chain, owner, SWAP, (tx) => payStranger(tx)), /: deny .*paid-elsewhere/],
    ['an object slipped out', amended(chain, owner, SWAP, slipNft), /: deny .*object-leaves/],
    [
      'a look-alike package',
      { ...SWAP, package: chain.world.packages.lookAlike('cetusRouter') },
      /: (ask|deny) .*(unfamiliar-call|not-predicted)/,
    ],
    ['another pool', { ...SWAP, venue: chain.twinOf('cetusPool') }, /: ask unfamiliar-object$/],
    ['a poor rate', { ...SWAP, venue: poorPool }, /poor-rate/],
  ]);
});

it('allows no near miss of a claim', async () => {
  const world = await startWorld();
  const { chain } = world;
  const owner = await world.owner('claimer', () => [CLAIM]);
  const paidAway = (keepMost) => {
    const tx = new Transaction();
    const reward = calls.claimVault(tx, chain.purse(owner.address).object(TYPES.positionCap));
    if (keepMost) tx.transferObjects([tx.splitCoins(reward, [1000n])[0]], STRANGER);
    tx.transferObjects([reward], keepMost ? owner.address : STRANGER);
    return tx;
  };
  await expectRefused(owner, CLAIM, [
    ['paid to someone else', paidAway(false), /: (ask|deny) .*(paid-elsewhere|not-predicted)/],
    ['partly paid to someone else', paidAway(true), /: deny paid-elsewhere/],
    ['another vault', { ...CLAIM, venue: chain.twinOf('vault') }, /: ask unfamiliar-object$/],
    [
      'a look-alike package',
      { ...CLAIM, package: chain.world.packages.lookAlike('alphaLend') },
      /: (ask|deny) /,
    ],
  ]);
});

it('allows the right action neither twice nor far too often', async () => {
  const world = await startWorld();
  const owner = await world.owner('payer', () => [PAYMENT], { days: 20 });
  const bytes = world.chain.bytes(owner.address, PAYMENT);
  expect(gist(await owner.check(bytes))).toBe('allow');
  world.chain.execute(bytes);
  expect(gist(await owner.check(bytes))).toBe('deny already-executed');
  await owner.route('POST', 'renew');
  world.clock.advance(17 * DAY + 12 * HOUR);
  expect(gist(await owner.check(PAYMENT))).toBe('ask not-due');
  world.clock.advance(14 * HOUR);
  expect(gist(await owner.check(PAYMENT))).toBe('allow');
});

it('does not make a weekly pair of payments due every day', async () => {
  const world = await startWorld({ env: { PREDICTOR: 'habit-v2' } });
  const owner = await world.owner('payer', () => [PAYMENT, PAYMENT], { days: 7 });
  const pay = async () => {
    const bytes = world.chain.bytes(owner.address, PAYMENT);
    const answer = gist(await owner.check(bytes));
    if (answer === 'allow') world.chain.execute(bytes);
    world.clock.advance(HOUR / 10);
    return answer;
  };
  expect([await pay(), await pay(), await pay()]).toEqual(['allow', 'allow', 'ask not-due']);
  world.clock.advance(DAY);
  expect(await pay()).toBe('ask not-due');
});

it('allows nothing while Tatum is down', async () => {
  const world = await startWorld();
  const owner = await world.owner('payer', () => [PAYMENT]);
  world.gateway.faults.rates.outOfCredits = 1;
  expect(gist(await owner.check(PAYMENT))).toBe('ask chain-unavailable');
});

it("allows nothing while the owner's last decision is not judged, and then sees the miss", async () => {
  const transport = new EmbeddedTransport(':memory:');
  const world = await startWorld({
    transport,
    services: LOOP.filter((service) => service !== judge),
    env: { CATCH_UP_MS: '300' },
  });
  const judging = await world.start([judge]);
  const owner = await world.owner('payer', () => [PAYMENT]);
  await judging.stop();
  world.chain.act(owner.address, { ...PAYMENT, to: STRANGER });
  expect(gist(await owner.check(PAYMENT))).toBe('ask catching-up');
  await world.start([judge]);
  await expect.poll(async () => gist(await owner.check(PAYMENT))).toMatch(/^ask not-licensed/);
});

it('allows no mutation of an allowed transaction that moves anything differently', async () => {
  const world = await startWorld();
  const { chain, clock } = world;
  const owner = await world.owner('swapper', () => [SWAP]);
  const address = fc
    .uint8Array({ minLength: 32, maxLength: 32 })
    .map((bytes) => `0x${Buffer.from(bytes).toString('hex')}`);
  const amount = fc.bigInt(1n, 100n * ONE_SUI);
  const addition = fc.oneof(
    fc.tuple(address, amount).map(
      ([to, sum]) =>
        (tx) =>
          tx.transferObjects([tx.splitCoins(tx.gas, [sum])[0]], to),
    ),
    address.map((to) => (tx, purse) => slipNft(tx, purse, to)),
    address.map((to) => (tx) => tx.transferObjects([tx.gas], to)),
    amount.map((sum) => (tx) => calls.stake(tx, tx.splitCoins(tx.gas, [ONE_SUI + sum])[0])),
    amount.map(
      (sum) => (tx) =>
        tx.transferObjects([calls.mintLiquid(tx, tx.splitCoins(tx.gas, [ONE_SUI + sum])[0])], owner.address),
    ),
  );
  await fc.assert(
    fc.asyncProperty(
      addition,
      async (add) => (await owner.check(amended(chain, owner, SWAP, add))).verdict !== 'allow',
    ),
    { numRuns: 40 },
  );

  // A flipped bit may change only what does not matter, such as the gas budget. Then it must move the same.
  const bytes = fromBase64(chain.bytes(owner.address, SWAP));
  const moves = (mutant) => {
    const { balanceChangesJson } = chain.simulate(Transaction.from(mutant).getData()).effects;
    return balanceChangesJson.map(({ address, coinType, amount }) => [
      address,
      coinType,
      BigInt(amount) / (coinType === SUI ? ONE_SUI / 10n : 1n),
    ]);
  };
  const intended = moves(bytes);
  await fc.assert(
    fc.asyncProperty(fc.nat(bytes.length - 1), fc.nat(7), async (index, bit) => {
      const mutant = bytes.with(index, bytes[index] ^ (1 << bit));
      if ((await owner.check(toBase64(mutant))).verdict !== 'allow') return;
      expect(moves(mutant)).toEqual(intended);
      chain.execute(mutant);
      clock.advance(4 * DAY);
      await owner.route('POST', 'renew');
    }),
    { numRuns: 80 },
  );
  expect(gist(await owner.check(SWAP))).toBe('allow');
});
