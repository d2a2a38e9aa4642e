import { sha256 } from '@shadowright/core';
import { describe, expect, it } from 'vitest';
import { classify } from '../classify/classify.ts';
import { movesFunds } from '../classify/plumbing.ts';
import { coinIn } from '../move-types.ts';
import { holderOf } from '../read/effects.ts';
import type { Command } from '../read/program.ts';
import { readTransaction } from '../read/transaction.ts';
import { noRealData, realRows } from '../testing/real-data.ts';
import { again } from '../testing/rebuilding.ts';
import { faultsOf } from '../testing/well-formed.ts';
import type { Holdings, Needs } from './builder.ts';
import { needsOf, rebuild } from './rebuild.ts';

const PLENTY = 10n ** 18n;

/** Only what was asked for: three new objects of each type, or funds in the address balance instead. */
function answer({ balances, objects }: Needs, inObjects: boolean): Holdings {
  const balance = inObjects
    ? { coinBalance: 3n * PLENTY, addressBalance: 0n }
    : { coinBalance: 0n, addressBalance: PLENTY };
  const fresh = (type: string) =>
    [1, 2, 3].map((n) => ({ id: `0x${sha256(type + n)}`, json: { balance: `${PLENTY}` } }));
  return {
    balances: new Map(balances.map((coin) => [coin, balance])),
    objects: new Map(objects.filter((type) => inObjects || !coinIn(type)).map((type) => [type, fresh(type)])),
    packages: new Map(),
  };
}

const callsIn = (commands: Command[] = []) =>
  commands.flatMap(({ moveCall }) =>
    moveCall && !movesFunds(moveCall) ? { ...moveCall, arguments: moveCall.arguments.length } : [],
  );

/** A call may borrow the gas coin but not take it. */
const gasUses = (commands: Command[] = []) =>
  commands
    .flatMap(({ moveCall, makeMoveVector }) => moveCall?.arguments ?? makeMoveVector?.elements ?? [])
    .filter(({ kind }) => kind === 'GAS').length;

describe.skipIf(noRealData)('real precedents', () => {
  it.each([true, false])(
    'nine in ten are rebuilt with the same calls, and the rest have a reason (coin objects: %s)',
    (inObjects) => {
      const precedents = [...realRows('transactions'), ...realRows('busy-wallet')]
        .map(readTransaction)
        .filter((each) => 'activity' in classify(each));
      const rebuilt = precedents.filter((precedent) => {
        const request = again(precedent);
        const result = rebuild(request, answer(needsOf(request), inObjects));
        if ('reason' in result) {
          expect(result.reason).toMatch(/^The owner's last transaction of this action \w/);
          return false;
        }
        const stale = precedent.objectChanges.filter(
          ({ objectType, inputOwner, outputOwner }) =>
            holderOf(inputOwner) && (coinIn(objectType) || !outputOwner),
        );
        for (const attempt of result.attempts) {
          const { commands, inputs } = attempt.kind.programmableTransaction;
          expect(faultsOf(attempt), precedent.digest).toEqual([]);
          expect(callsIn(commands), precedent.digest).toEqual(callsIn(precedent.program?.commands));
          expect(gasUses(commands), precedent.digest).toBeLessThanOrEqual(
            gasUses(precedent.program?.commands) + Number(precedent.gasOwner !== precedent.sender),
          );
          for (const { objectId } of stale) expect(inputs).not.toContainEqual({ objectId });
        }
        return true;
      });
      expect(rebuilt.length / precedents.length).toBeGreaterThanOrEqual(0.9);
    },
    30_000,
  );
});
