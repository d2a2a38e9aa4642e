import { SUI } from '@shadowright/core';
import { isPlumbing } from '../classify/plumbing.ts';
import { addressArgument, callsOf } from '../read/program.ts';
import { amountToPay } from './amount.ts';
import type { Builder, Job } from './builder.ts';
import { Draft } from './draft.ts';
import { needsToSpend, Purse } from './purse.ts';

/** One coin to one recipient. */
export const transfer: Builder = {
  fits: ({ action, paid, program, precedent }) =>
    action.category === 'transfer' &&
    action.verb === 'send' &&
    // The wallet now pays its own gas, so there is no sponsor to repay.
    paid.filter(({ to }) => to === action.target || to !== precedent.gasOwner).length === 1 &&
    callsOf(program).every(isPlumbing),

  needs: ({ action }) => needsToSpend([action.coin ?? SUI]),

  build(job, holdings) {
    const purse = new Purse(job.action.coin ?? SUI, holdings);
    const amount = amountToPay(job, purse);
    const draft = new Draft();
    const recipient = draft.address(job.action.target);
    if (!paidIntoBalance(job)) {
      draft.add({ transferObjects: { objects: [purse.take(draft, amount)], address: recipient } });
    } else if (amount > purse.addressBalance) {
      draft.framework('coin::send_funds', purse.coin, purse.take(draft, amount), recipient);
    } else {
      // From balance to balance with no coin object, as a gasless transfer has to be.
      const funds = draft.framework(
        'balance::redeem_funds',
        purse.coin,
        draft.withdrawal(purse.coin, amount),
      );
      draft.framework('balance::send_funds', purse.coin, funds, recipient);
    }
    return draft;
  },
};

/** An exchange may notice only coin objects, so the funds arrive the way that the owner's did. */
function paidIntoBalance({ program, action }: Job): boolean {
  return callsOf(program).some(
    (call) => call.function === 'send_funds' && addressArgument(program, call.arguments[1]) === action.target,
  );
}
