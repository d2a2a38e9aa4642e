import { SUI } from '@shadowright/core';
import { describe, expect, it } from 'vitest';
import { APP, FRIEND, ONE } from '../testing/example.ts';
import { pays, read } from '../testing/readings.ts';

describe('a price feed', () => {
  it.each([
    ['oracle::feed_token_price', []],
    ['keeper::submit_prices', []],
    ['price_feed::write', []],
    ['aggregator_submit_result_action::run', []],
    ['a::b', [`${APP}::event::PriceFeedUpdateEvent`]],
    ['oracle::transmit', []],
    ['oracle::add_price', []],
    ['oracle::refresh_price', []],
    ['pyth_lazer::update_feeds', []],
    ['price_data_pull_v2::verify_oracle_proof_push', []],
    ['a::b', [`${APP}::event::NewPrice`]],
  ])('%s is a price update', (call, events) => {
    expect(read({ does: [`${APP}::${call}`], events })).toMatchObject({
      category: 'other',
      verb: 'update price',
    });
  });

  it.each([[[[-ONE / 100n, SUI]]], [pays(ONE / 100n, SUI, FRIEND)], [[[ONE / 100n, SUI]]]])(
    'may pay or earn a fee',
    (moves) => {
      const does = ['decimal::from', 'oracle::feed_price'].map((call) => `${APP}::${call}`);
      expect(read({ does, moves }).verb).toBe('update price');
    },
  );

  it('does not hide a payment beside it', () => {
    expect(read({ does: [`${APP}::oracle::update_price`], moves: pays(50n * ONE, SUI, FRIEND) }).verb).toBe(
      'send',
    );
  });

  it.each([
    [['oracle::create_feed']],
    [['social_feed::post']],
    [['feedback::submit']],
    [['oracle::feed_price', 'vault::rebalance']],
  ])('%s is not', (calls) => {
    expect(read({ does: calls.map((call) => `${APP}::${call}`) }).verb).not.toBe('update price');
  });
});
