import { SUI } from '@shadowright/core';
import { describe, expect, it } from 'vitest';
import { FRAMEWORK, KIOSK } from '../move-types.ts';
import { IncompleteAnswerError } from '../read/incomplete-answer.ts';
import { readTransaction } from '../read/transaction.ts';
import {
  APP,
  activityOf,
  FRIEND,
  id,
  lineOf,
  ME,
  ONE,
  POOL,
  payment,
  STRANGER,
  transactionOf,
  USDC,
} from '../testing/example.ts';
import { noRealData, realRows } from '../testing/real-data.ts';
import { classify, formerReading } from './classify.ts';

const SPONSOR = id('5');
const MEME = `${id('f9')}::meme::MEME`;
const PET = `${APP}::pets::Pet`;
const ITEM = id('7');
const CENT = 10_000n;

const pays = (amount, coin, to) => [
  [-amount, coin],
  [amount, coin, to],
];
const pet = (from, to) => ({ id: ITEM, type: PET, from, to, wrapped: true });
const read = (example) => {
  const { action, amount } = activityOf({ does: [], ...example });
  return { ...action, amount };
};

describe.each([
  ['a sponsor is repaid in USDC', SPONSOR, pays(CENT, USDC, SPONSOR)],
  ['a sponsor is repaid in SUI', SPONSOR, pays(ONE / 200n, SUI, SPONSOR)],
  ['a sponsor is repaid in its own coin', SPONSOR, pays(CENT, `${APP}::gas::GAS`, SPONSOR)],
  ["a sponsor's treasury is repaid", SPONSOR, pays(CENT, USDC, STRANGER)],
  ['an app takes a fee', ME, pays(25n * CENT, USDC, STRANGER)],
])('where %s', (_, gasOwner, fee) => {
  it.each([
    ['a payment of SUI', { moves: pays(50n * ONE, SUI, FRIEND) }],
    ['a payment of an unknown coin', { moves: pays(ONE, MEME, FRIEND) }],
    ['a gift', { moves: [], objects: [pet(ME, FRIEND)] }],
    ['a stake', { does: ['0x3::sui_system::request_add_stake'], moves: [[-100n * ONE, SUI]] }],
    ['a claim', { does: [`${APP}::farm::run`], moves: [[30n * ONE, SUI]] }],
    [
      'a swap',
      {
        does: [`${APP}::pool::swap`],
        moves: [
          [-10n * ONE, SUI],
          [ONE, MEME],
        ],
      },
    ],
  ])('%s reads as it does without the fee', (_, example) => {
    expect(read({ ...example, gasOwner, moves: [...example.moves, ...fee] })).toEqual(read(example));
  });
});

describe('a payment that is no fee', () => {
  it('is still the point where it goes to the sponsor', () => {
    const moves = [...pays(5000n * CENT, USDC, SPONSOR), ...pays(ONE / 100n, SUI, STRANGER)];
    expect(read({ gasOwner: SPONSOR, moves })).toMatchObject({ target: SPONSOR, amount: 5000n * CENT });
  });

  it('is still a payment where it is small and alone', () => {
    expect(read({ gasOwner: SPONSOR, moves: pays(CENT, USDC, SPONSOR) })).toMatchObject({
      verb: 'send',
      target: SPONSOR,
    });
  });
});

it('keeps a fee in the footprint, and can tell what version 0.1 made of it', () => {
  const example = {
    does: [],
    gasOwner: SPONSOR,
    moves: [...pays(50n * ONE, SUI, FRIEND), ...pays(CENT, USDC, SPONSOR)],
  };
  expect(activityOf(example).footprint.paid).toHaveLength(2);
  expect(formerReading(transactionOf(example))).toMatchObject({
    action: { target: SPONSOR, coin: USDC },
    amount: CENT,
  });
});

describe('an item that is locked in a kiosk', () => {
  const kiosk = { id: POOL, type: KIOSK, from: 'SHARED', to: 'SHARED' };
  const capFor = (to, type = `${FRAMEWORK}::kiosk::KioskOwnerCap`) => ({ id: id('8'), type, from: null, to });
  const calls = (...names) => names.map((name) => `0x2::kiosk::${name}`);
  const gift = { category: 'nft', verb: 'send', target: FRIEND };

  it.each([
    ['listed and bought back', calls('list', 'purchase', 'new', 'lock'), capFor(FRIEND)],
    [
      'sold with a purchase cap',
      calls('list_with_purchase_cap', 'purchase_with_cap', 'lock'),
      capFor(FRIEND),
    ],
    [
      'put in a personal kiosk',
      calls('list', 'purchase', 'lock'),
      capFor(FRIEND, `${APP}::personal_kiosk::PersonalKioskCap`),
    ],
  ])('is a gift when it is %s, whatever royalty is paid', (_, does, cap) => {
    expect(read({ does, objects: [kiosk, cap] })).toMatchObject(gift);
    expect(read({ does, objects: [kiosk, cap], moves: [[-ONE, SUI]] })).toMatchObject(gift);
  });

  it("is a gift when a marketplace's call is given the recipient", () => {
    const does = (tx) =>
      tx.moveCall({
        target: `${APP}::kiosk_transfers::transfer_with_purchase_cap`,
        arguments: [tx.pure.id(ITEM), tx.pure.address(FRIEND)],
      });
    expect(read({ does, objects: [kiosk, pet('OBJECT', 'OBJECT')] })).toMatchObject(gift);
  });

  it("only moves between the wallet's own kiosks", () => {
    expect(read({ does: calls('list', 'purchase', 'lock'), objects: [kiosk, capFor(ME)] }).verb).toBe('move');
  });

  it('is bought when someone else listed it', () => {
    expect(
      read({ does: calls('purchase', 'new', 'lock'), objects: [kiosk, capFor(FRIEND)], moves: [[-ONE, SUI]] })
        .verb,
    ).toBe('buy');
  });
});

describe('an auction', () => {
  it.each([
    ['auction::create_auction', { objects: [pet(ME, null)] }, 'list'],
    ['market::start_auction', {}, 'list'],
    ['auction::place_bid', { moves: [[-ONE, SUI]] }, 'bid'],
    ['house::bid_on_auction', { moves: [[-ONE, SUI]] }, 'bid'],
    ['dutch_auction::buy', { moves: [[-ONE, SUI]] }, 'buy'],
    ['auction::cancel_auction', { objects: [pet(null, ME)] }, 'delist'],
    ['auction::withdraw_bid', { moves: [[ONE, SUI]] }, 'delist'],
    ['auction::claim_item', { objects: [pet(null, ME)] }, 'buy'],
    ['auction::end_auction', { moves: [[ONE, SUI]], objects: [pet(null, FRIEND)] }, 'sell'],
    ['auction::finalize', { objects: [pet(null, FRIEND)] }, 'settle'],
    ['a::b', { moves: [[-ONE, SUI]], events: [`${APP}::auction::BidPlaced`] }, 'bid'],
  ])('%s is a step of it', (call, example, verb) => {
    expect(read({ does: [`${APP}::${call}`], ...example })).toMatchObject({
      category: 'nft',
      verb,
      target: APP,
    });
  });

  it.each(['auction::set_fee', 'liquidation_auction::start'])('%s is not', (call) => {
    expect(read({ does: [`${APP}::${call}`] }).category).not.toBe('nft');
  });
});

describe('a sale whose fee exceeds its proceeds', () => {
  const sold = [-ONE, MEME];
  it.each([
    ['goes to an address', 'curve::trade', [sold, [-4n * CENT, USDC], [5n * CENT, USDC, STRANGER]], USDC],
    ['stays in the contract', 'curve::sell', [sold, [-4n * CENT, USDC]], USDC],
    ['is in SUI', 'curve::sell_exact_in', [sold, [-ONE / 100n, SUI]], SUI],
  ])('is a swap where the fee %s', (_, call, moves, intoCoin) => {
    expect(read({ does: [`${APP}::${call}`], moves })).toMatchObject({
      category: 'swap',
      coin: MEME,
      intoCoin,
      amount: ONE,
    });
  });

  it('is a sale of a collectible too', () => {
    const example = { does: [`${APP}::shop::sell`], moves: [[-ONE / 100n, SUI]], objects: [pet(ME, null)] };
    expect(read(example)).toMatchObject({ category: 'nft', verb: 'sell' });
  });
});

describe('a price feed', () => {
  it.each([
    ['oracle::feed_token_price', []],
    ['keeper::submit_prices', []],
    ['price_feed::write', []],
    ['aggregator_submit_result_action::run', []],
    ['a::b', [`${APP}::event::PriceFeedUpdateEvent`]],
  ])('%s is a price update', (call, events) => {
    expect(read({ does: [`${APP}::${call}`], events })).toMatchObject({
      category: 'other',
      verb: 'update price',
    });
  });

  it.each([[['oracle::create_feed']], [['oracle::feed_price', 'vault::rebalance']]])('%s is not', (calls) => {
    expect(read({ does: calls.map((call) => `${APP}::${call}`) }).verb).not.toBe('update price');
  });
});

describe('balance changes that are not indexed yet', () => {
  const gasless = {
    does: (tx) =>
      tx.moveCall({ target: '0x2::balance::send_funds', arguments: [tx.gas, tx.pure.address(FRIEND)] }),
    fee: 0n,
  };
  it.each([
    ['gas was paid', payment(ONE)],
    ['funds were sent', gasless],
  ])('are refused where %s', (cause, example) => {
    const json = JSON.parse(lineOf(example));
    json.effects.balanceChangesJson = [];
    expect(() => readTransaction(json)).toThrow(`${cause}, yet no balance changed`);
  });
});

describe("a spend from someone else's allowance", () => {
  it('is spent by the sender, so that caps apply to it', () => {
    const does = (tx) => {
      const withdrawal = tx.withdrawal({
        amount: ONE,
        type: USDC,
        from: 'allowance',
        allowance: POOL,
        funder: STRANGER,
      });
      tx.moveCall({ target: '0x2::allowance::balance_spend', arguments: [withdrawal] });
    };
    const moves = [
      [-ONE, USDC, STRANGER],
      [ONE, USDC, FRIEND],
    ];
    const { action, footprint } = activityOf({ does, moves });
    expect(footprint.spent).toEqual([{ coin: USDC, amount: ONE }]);
    expect(action).toMatchObject({ category: 'transfer', target: FRIEND, coin: USDC });
  });
});

describe.skipIf(noRealData)('real inputs', () => {
  const outcomeOf = (node) => {
    try {
      return classify(readTransaction(node));
    } catch (error) {
      if (error instanceof IncompleteAnswerError) return 'refused';
      throw error;
    }
  };

  it('that were misread are read rightly, or refused where a part is missing', () => {
    for (const { name, right, transaction } of realRows('misread/cases')) {
      const outcome = outcomeOf(transaction);
      if (right.refused ?? right.orRefused) expect(outcome, name).toBe('refused');
      else
        expect({ ...outcome.activity.action, amount: `${outcome.activity.amount}` }, name).toMatchObject(
          right,
        );
    }
  });

  it.each([
    [
      'object types',
      ({ effectsJson }) => effectsJson.changedObjects.map((change) => delete change.objectType),
    ],
    ['balance changes', (effects) => Object.assign(effects, { balanceChangesJson: [] })],
  ])('never change in silence without their %s', (_, strip) => {
    for (const node of realRows('transactions')) {
      const whole = outcomeOf(node);
      strip(node.effects);
      expect([whole, 'refused'], node.digest).toContainEqual(outcomeOf(node));
    }
  });
});
