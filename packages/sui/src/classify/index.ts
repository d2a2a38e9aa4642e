// An entry of its own, so that commands on files start without loading the SDK's transaction builder.

export { NumberedDecisions } from '../decisions.ts';
export { describeAmount, type KnownCoin, knownCoin } from '../protocols/coins.ts';
export { knownName } from '../protocols/names.ts';
export { protocolName } from '../protocols/table.ts';
export { IncompleteAnswerError } from '../read/incomplete-answer.ts';
export { transactionsIn } from '../read/saved-answer.ts';
export { type Execution, readTransaction, type SuiTransaction } from '../read/transaction.ts';
export { balancesOf } from './balances.ts';
export { type Classification, classify, formerReading, type Reading } from './classify.ts';
export { lacksObjectTypes, requireObjectTypes } from './objects.ts';
export { inferOriginals, type Originals, packagesToResolve } from './originals.ts';
