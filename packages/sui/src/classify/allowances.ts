import { FRAMEWORK } from '../move-types.ts';
import { unusualCommand } from '../read/program.ts';
import type { Evidence } from './evidence.ts';

const MANAGES = /^allowance::(new|revoke|\w+_rate_limit)$/;
const ALLOWANCE_TYPES = `${FRAMEWORK}::allowance::`;

/** Whether allowances are created or revoked, and nothing else happens. Funding one only moves the wallet's own coins. */
export function onlyManagesAllowances({ program, steps, footprint }: Evidence): boolean {
  return (
    steps.length > 0 &&
    steps.every(({ target, name }) => target === FRAMEWORK && MANAGES.test(name)) &&
    footprint.spent.length === 0 &&
    footprint.objectsOut.every(({ type, to }) => type.startsWith(ALLOWANCE_TYPES) && to === 'deleted') &&
    !program.commands.some(unusualCommand)
  );
}
