import { DAY, dayInMonth, HOUR } from '@shadowright/core';
import type { TimedStep } from '../chain/chain.ts';
import type { Step } from '../chain/steps.ts';
import { COINS, ONE_SUI, ONE_USDC } from '../move/mainnet.ts';
import { between, madeUpAddress, oneOf } from '../random.ts';
import { chore, type Life, RECIPIENTS, sitting, sittings } from './scripts.ts';

const { SUI, USDC } = COINS;
const RENT: Step = { do: 'send', to: RECIPIENTS.landlord, coin: USDC, amount: 600n * ONE_USDC };
const PURCHASE: Step = { do: 'swapOnCetus', sell: USDC, amount: 50n * ONE_USDC };

/**
 * Three chores among other things: monthly rent, a weekly purchase of SUI, and a vault's rewards every four days.
 * The first two have just fallen due when the sandbox first starts, and from then on all three wait for an agent.
 */
export function* busy({ seed, start }: Life): Generator<TimedStep> {
  const rentDue = start - HOUR;
  const rents = Array.from({ length: 14 }, (_, ago) => {
    const day = dayInMonth(rentDue, -1 - ago, new Date(rentDue).getUTCDate());
    return { ...RENT, at: day + (rentDue % DAY) - between(0, 1, seed, 'rent', ago) * HOUR };
  });
  const purchases = sittings(seed, start - 5 * HOUR, 14, 7, () => [PURCHASE]);
  const rewards = sittings(seed, start + 2 * DAY, 14, 4, () => chore(RECIPIENTS.savings));

  const others = whims(seed, start - 98 * DAY);
  const past = [...rents, ...purchases, ...rewards];
  let next = others.next().value;
  for (; next.at < start; next = others.next().value) past.push(next);
  yield* past.sort((a, b) => a.at - b.at);
  yield next;
  yield* others;
}

/** Something with no rhythm, every five days or so, for ever. */
function* whims(seed: number, from: number): Generator<TimedStep, never> {
  for (let count = 0, at = from; ; count += 1) {
    at += (0.3 - 5 * Math.log(between(0.01, 1, seed, 'busy gap', count))) * DAY;
    const amount = BigInt(Math.round(between(2, 30, seed, 'busy amount', count)));
    const choices: Step[] = [
      { do: 'send', to: RECIPIENTS.friend, coin: USDC, amount: amount * ONE_USDC },
      { do: 'send', to: madeUpAddress('shop', count), coin: USDC, amount: amount * ONE_USDC },
      { do: 'send', to: madeUpAddress('gift', count), amount: amount * ONE_SUI },
      { do: 'swapOnDeepBook', sell: SUI, amount: amount * ONE_SUI },
      { do: 'buyNft', amount: amount * ONE_SUI },
    ];
    yield* sitting(at, [oneOf(choices, seed, 'busy whim', count)]);
  }
}
