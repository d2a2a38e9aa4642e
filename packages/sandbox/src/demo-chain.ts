import { join } from 'node:path';
import { messageOf } from '@shadowright/core';
import type { Clock } from '@shadowright/shared';
import { Chain } from './chain/chain.ts';
import { cannotContinue, type Journal, readJournal, writeJournal } from './journal.ts';
import { addDemoWallet, DEMO_ROLES, type DemoRole, type DemoWallet } from './wallets/demo.ts';
import { addPopulation, type PopulationOptions, type Sender } from './wallets/population.ts';

const DEMO_POPULATION = { size: 21, people: 4, newcomers: 2 };

export interface DemoOptions {
  clock?: Pick<Clock, 'now'>;
  seed?: number;
  /** Where to keep what makes a restart continue the same chain. */
  dataDir?: string;
  /** Which demo wallets to add; by default, all. */
  roles?: readonly DemoRole[];
  /** `false` leaves the demo wallets with their past alone. */
  live?: boolean;
  /** Senders for the scout to find; by default, a few. */
  population?: PopulationOptions;
}

export interface Demo {
  chain: Chain;
  wallets: DemoWallet[];
  population: Sender[];
}

/** The demo's chain: a function of the journal and the present time. */
export function openDemoChain(options: DemoOptions = {}): Demo {
  const { clock = Date, roles = DEMO_ROLES } = options;
  const path = options.dataDir && join(options.dataDir, 'chain.json');
  const journal = withThisStart(path ? readJournal(path) : undefined, clock.now(), options.seed ?? 1);
  if (path && journal.seed !== (options.seed ?? journal.seed))
    throw cannotContinue(path, `it was made with seed ${journal.seed}`);

  // Time stands at the first start until the outside transactions are back among the owners' own.
  let now = (): number => journal.starts[0];
  const chain = new Chain({ clock: { now: () => now() } });
  const wallets = roles.map((role) => addDemoWallet(chain, role, journal, options.live));
  const crowd = { seed: journal.seed, at: journal.starts[0], ...(options.population ?? DEMO_POPULATION) };
  const population = addPopulation(chain, crowd);
  if (path) keepInJournal(chain, journal, path);
  now = () => clock.now();
  chain.head();
  return { chain, wallets, population };
}

function withThisStart(earlier: Journal | undefined, now: number, seed: number): Journal {
  if (!earlier) return { version: 1, seed, starts: [now], executed: [] };
  return { ...earlier, starts: [...earlier.starts, Math.max(now, ...earlier.starts)] };
}

function keepInJournal(chain: Chain, journal: Journal, path: string): void {
  try {
    for (const { bytes, checkpoint } of journal.executed) chain.execute(bytes, checkpoint);
  } catch (error) {
    throw cannotContinue(path, `one of its transactions no longer runs (${messageOf(error)})`);
  }
  writeJournal(path, journal);
  chain.onExecuted = ({ transactionBcs, effects }) => {
    journal.executed.push({ checkpoint: effects.checkpoint.sequenceNumber, bytes: transactionBcs ?? '' });
    writeJournal(path, journal);
  };
}
