import type { Unsigned } from '../read/unsigned.ts';

/** The same program with bare object ids and no gas, as `simulateTransaction` takes it. */
export function unresolve({ sender, program }: Unsigned): object {
  const inputs = program.inputs.map(({ kind, pure, objectId, fundsWithdrawal: funds }) => {
    if (objectId) return { objectId };
    return funds ? { kind, fundsWithdrawal: { ...funds, amount: `${funds.amount}` } } : { kind, pure };
  });
  const programmableTransaction = { inputs, commands: program.commands };
  return { version: 1, sender, kind: { kind: 'PROGRAMMABLE_TRANSACTION', programmableTransaction } };
}
