export { type Classification, classify } from './classify/classify.ts';
export { lacksObjectTypes } from './classify/objects.ts';
export { inferOriginals, type Originals, packagesToResolve } from './classify/originals.ts';
export { DecisionBook } from './decisions.ts';
export { describeAmount, type KnownCoin, knownCoin } from './protocols/coins.ts';
export { protocolName } from './protocols/table.ts';
export { readSimulation, SIMULATION_FIELDS, type SimulationResult } from './read/simulation.ts';
export { type Execution, readTransaction, type SuiTransaction } from './read/transaction.ts';
export { readUnsigned, type Unsigned } from './read/unsigned.ts';
