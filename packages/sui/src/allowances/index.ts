export { needsToSpend } from '../rebuild/purse.ts';
export { allowanceDrawnOn, asSentBy } from './as-sent-by.ts';
export { followAllowances } from './follow.ts';
export { ALLOWANCE_CAP } from './module.ts';
export { createAllowance, type Funded, revokeAllowances, topUpBalance } from './owner-transactions.ts';
export { paysItsSender } from './precedent.ts';
export { readAllowance } from './read-object.ts';
export { explainFailure } from './refusals.ts';
export { rebuildForSpender, type SpenderOf } from './spender-round.ts';
