import type { Chain } from '../chain/chain.ts';
import type { SyntheticWallet } from '../chain/wallet.ts';
import { busy } from './busy.ts';
import {
  compounder,
  dabbler,
  type Life,
  learner,
  payer,
  routine,
  type Script,
  saver,
  story,
} from './scripts.ts';

const SCRIPTS = { story, routine, payer, learner, saver, dabbler, bot: compounder, busy } satisfies Record<
  string,
  Script
>;

export type DemoRole = keyof typeof SCRIPTS;
export const DEMO_ROLES = Object.keys(SCRIPTS) as DemoRole[];

/** The name of the demo wallet that has chores to hand over. */
export const BUSY_PERSON = nameOf('busy');

function nameOf(role: DemoRole): string {
  return `Synthetic ${role}`;
}

export interface DemoWallet extends SyntheticWallet {
  role: DemoRole;
}

/** Adds a demo wallet, with its past. Unless `live`, its owner does nothing after the first start. */
export function addDemoWallet(chain: Chain, role: DemoRole, life: Life, live = true): DemoWallet {
  const wallet = chain.wallet(nameOf(role));
  chain.world.names.set(`synthetic-${role}.sui`, wallet.address);
  const steps = SCRIPTS[role](life);
  chain.script(wallet.address, live ? steps : before(life.start, steps));
  return { ...wallet, role };
}

function* before<T extends { at: number }>(end: number, steps: Iterable<T>): Generator<T> {
  for (const step of steps) {
    if (step.at >= end) return;
    yield step;
  }
}
