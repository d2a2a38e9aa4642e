import { type Action, categorySchema, describeIssues, InputError } from '@shadowright/core';
import { z } from 'zod';

export interface Step {
  at: number;
  action: Action;
  /** Of `action.coin`, in the file's own unit: the smallest one for Sui transactions. */
  amount: number | null;
  /** Types of the coins that it brought in. Action sequences do not say. */
  received: readonly string[];
}

/** One wallet's decisions, oldest first. */
export interface Sequence {
  wallet: string;
  group?: string | undefined;
  steps: Step[];
}

/** From about 2009 to 2039. Times that fall there only when read in another unit were written in it. */
const LIKELY_MS = { from: 1.23e12, to: 2.2e12 };
const MS_IN = { seconds: 1000, microseconds: 0.001 };

const sequenceSchema = z.object({
  wallet: z.string().min(1),
  group: z.string().nullish(),
  actions: z.array(
    z.object({
      t: z.number({ error: 'expected Unix time in milliseconds' }).nonnegative().max(8.64e15),
      category: categorySchema,
      target: z.string(),
      coin: z.string().nullish(),
      amount: z.number().nullish(),
    }),
  ),
});

/** Reads one line of an action sequence file: `{wallet, group, actions: [{t, category, target, coin, amount}]}`. */
export function readSequence(json: unknown): Sequence {
  const sequence = sequenceSchema.safeParse(json);
  if (!sequence.success) throw new InputError(`not an action sequence. ${describeIssues(sequence.error)}`);
  const { wallet, group, actions } = sequence.data;
  const [first, last] = [actions[0]?.t ?? 0, actions.at(-1)?.t ?? 0];
  if (last < first) throw new InputError('the actions must be in order of time, oldest first');
  for (const [unit, ms] of Object.entries(MS_IN)) {
    if (first * ms > LIKELY_MS.from && last * ms < LIKELY_MS.to) {
      throw new InputError(`t must be Unix time in milliseconds, and ${first} looks like ${unit}`);
    }
  }
  const steps = actions.map(({ t, category, target, coin = null, amount = null }): Step => {
    const verb = category === 'transfer' ? 'send' : category;
    return { at: t, action: { category, verb, target, coin, intoCoin: null }, amount, received: [] };
  });
  return { wallet, group: group ?? undefined, steps };
}
