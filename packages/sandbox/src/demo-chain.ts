import type { Clock } from '@shadowright/shared';
import { Chain } from './chain/chain.ts';
import { timeOf } from './chain/checkpoints.ts';
import { Rejection } from './chain/rejection.ts';
import { Journal } from './journal.ts';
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
  /** Frees the data folder. */
  close(): void;
}

/** The demo's chain: a function of the journal and the present time. */
export function openDemoChain(options: DemoOptions = {}): Demo {
  const journal = new Journal(options.dataDir);
  try {
    return { ...replay(journal, options), close: () => journal.close() };
  } catch (error) {
    journal.close();
    throw error instanceof Rejection || 'errcode' in Object(error) ? journal.cannotContinue(error) : error;
  }
}

function replay(journal: Journal, options: DemoOptions): Omit<Demo, 'close'> {
  const { clock = Date, roles = DEMO_ROLES, population: crowd = DEMO_POPULATION } = options;
  const { seed, runs } = journal.begin(clock.now(), options.seed);
  const life = { seed, runs, start: runs[0].start };

  // Time stands at the first start until the outside transactions are back among the owners' own.
  let now = (): number => life.start;
  const chain = new Chain({ clock: { now: () => now() } });
  const wallets = roles.map((role) => addDemoWallet(chain, role, life, options.live));
  const population = addPopulation(chain, { seed, at: life.start, ...crowd });
  for (const { bytes, checkpoint } of journal.executed()) chain.execute(bytes, checkpoint);
  now = () => clock.now();
  chain.head();

  if (options.dataDir) {
    chain.onAdvance = (checkpoint) => journal.reach(timeOf(checkpoint + 1));
    chain.onExecuted = (checkpoint, bytes) => journal.addExecuted(checkpoint, bytes);
  }
  return { chain, wallets, population };
}
