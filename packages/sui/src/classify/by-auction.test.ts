import { SUI } from '@shadowright/core';
import { describe, expect, it } from 'vitest';
import { APP, FRIEND, ME, ONE, POOL } from '../testing/example.ts';
import { kiosk, MEME, pet, read } from '../testing/readings.ts';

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
    ['market::put_on_auction', { objects: [pet(ME, null)] }, 'list'],
    [
      'english::create',
      { objects: [{ id: POOL, type: `${APP}::english::Auction`, from: null, to: 'SHARED' }] },
      'list',
    ],
    ['auction::update_bid', { moves: [[-ONE, SUI]] }, 'bid'],
    ['market::act', { moves: [[-ONE, SUI]], events: [`${APP}::auction::BidRefunded`] }, 'bid'],
    ['auction::raise', { moves: [[-ONE, SUI]] }, 'bid'],
    ['auction::bid_and_refund_previous', { moves: [[-ONE, SUI]] }, 'bid'],
    ['auction::winner_take', { objects: [pet(null, ME)] }, 'buy'],
    ['auction::claim_nft', { objects: [kiosk, pet('OBJECT', 'OBJECT')] }, 'buy'],
    ['market::claim', { objects: [pet(null, ME)], events: [`${APP}::market::AuctionSettled`] }, 'buy'],
    ['auction::payout', { moves: [[ONE, SUI]] }, 'sell'],
    ['auction::withdraw_unsold', { objects: [pet(null, ME)] }, 'delist'],
  ])('%s is a step of it', (call, example, verb) => {
    expect(read({ does: [`${APP}::${call}`], ...example })).toMatchObject({
      category: 'nft',
      verb,
      target: APP,
    });
  });

  it.each(['auction::claim_rewards', 'token_auction::claim_tokens'])('%s stays a claim', (call) => {
    expect(read({ does: [`${APP}::${call}`], moves: [[ONE, MEME]] }).category).toBe('claim');
  });

  it.each(['auction::set_fee', 'liquidation_auction::start'])('%s is not', (call) => {
    expect(read({ does: [`${APP}::${call}`] }).category).not.toBe('nft');
  });
});
