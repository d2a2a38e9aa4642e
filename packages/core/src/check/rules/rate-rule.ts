import type { Footprint } from '../../activity.ts';
import { amountOf } from '../../amounts.ts';
import { median } from '../../median.ts';
import { coinName } from '../../text.ts';
import type { Comparison } from './comparison.ts';
import type { Rule } from './rule.ts';

/** In the owner's own pool a rate is the market's price, which can move by a third between rounds. */
const MARKET_TOLERANCE = 0.4;
/** A staking pool's rate moves by a few percent a year. */
const STAKING_TOLERANCE = 0.1;

export const POOR_RATE: Rule<Comparison> = {
  code: 'poor-rate',
  verdict: 'ask',
  objection({ activity: { action, footprint }, precedents }) {
    const tolerance = action.category === 'stake' ? STAKING_TOLERANCE : MARKET_TOLERANCE;
    const poor = precedents.at(-1)?.footprint.received.find(({ coin }) => {
      const rateOf = ({ spent, received }: Footprint): number =>
        Number(amountOf(received, coin)) / Number(amountOf(spent, action.coin));
      const rates = precedents.map((precedent) => rateOf(precedent.footprint));
      if (!rates.every((rate) => rate > 0 && Number.isFinite(rate))) return false;
      // The lower of the two, so that neither a falling price nor one unusually good rate refuses a fair one.
      const usual = Math.min(rates.at(-1) ?? 0, median(rates) ?? 0);
      return rateOf(footprint) < usual * (1 - tolerance);
    });
    return (
      poor &&
      `It gets over ${tolerance * 100}% less ${coinName(poor.coin)} for its money than the owner lately did.`
    );
  },
};
