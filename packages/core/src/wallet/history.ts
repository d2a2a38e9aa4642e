import { z } from 'zod';
import { type Action, actionKey, CATEGORIES, type Category } from '../action.ts';
import { activitySchema } from '../activity.ts';
import { callOf, type Memory } from '../memory.ts';
import { type Policy, underPolicy } from '../policy.ts';
import { type ActionRecord, actionRecordSchema, afterDoing } from './action-record.ts';
import { noteSpending, spendingSchema } from './spending.ts';

const MAX_ACTIONS = 100;
const MAX_PACKAGES = 100;
const RECENT_DIGESTS = 50;
export const CONFIDENCE_BINS = 10;
const VERDICTS = ['hit', 'miss', 'agent'] as const;

/** An index of a wallet's memories, so that no request has to read them all. */
export const historySchema = z.object({
  /** One letter for each memory, giving its category and verdict. */
  marks: z.string(),
  /** Least recently done first. */
  actions: z.record(z.string(), actionRecordSchema),
  spending: spendingSchema,
  /** Of the latest decisions, whoever made them. */
  digests: z.array(z.string()),
  /** The package versions that the owner has called, least recently used first. */
  packages: z.array(z.string()).default(() => []),
  /** The latest transaction that landed although it had been refused. */
  ignoredRefusal: z
    .object({
      seq: z.int(),
      at: z.int(),
      digest: z.string(),
      verdict: z.enum(['ask', 'deny']),
      activity: activitySchema,
    })
    .nullable(),
  /** Calls and hits by stated confidence. */
  calibration: z.array(z.object({ calls: z.int(), hits: z.int() })),
  /** The last memory whose predictor was not that of the one before. */
  predictorChangedAt: z.int().nullable(),
});
export type History = z.infer<typeof historySchema>;

export function emptyHistory(): History {
  const calibration = Array.from({ length: CONFIDENCE_BINS }, () => ({ calls: 0, hits: 0 }));
  return {
    marks: '',
    actions: {},
    spending: [],
    digests: [],
    packages: [],
    ignoredRefusal: null,
    calibration,
    predictorChangedAt: null,
  };
}

/** Adds a memory in place. `hit` is the verdict under the wallet's policy. */
export function indexMemory(history: History, memory: Memory, policy: Policy, hit: boolean): void {
  history.marks += markOf(memory.action.category, memory.byAgent ? 'agent' : hit ? 'hit' : 'miss');
  const key = recordKey(policy, memory.action);
  keepLatest(history.actions, key, MAX_ACTIONS, afterDoing(history.actions[key], memory));
  noteSpending(history.spending, memory);
  if (history.digests.push(memory.digest) > RECENT_DIGESTS) history.digests.shift();
  if (memory.byAgent) {
    const { seq, at, digest, refused: verdict, action, amount, reason, footprint, allowance } = memory;
    if (verdict)
      history.ignoredRefusal = {
        seq,
        at,
        digest,
        verdict,
        activity: { action, amount, reason, footprint, allowance },
      };
    return;
  }
  const called = memory.footprint.inputs?.packages ?? [];
  if (called.length > 0)
    history.packages = [...history.packages.filter((id) => !called.includes(id)), ...called].slice(
      -MAX_PACKAGES,
    );
  const confidence = callOf(memory)?.confidence ?? 0;
  const bin = history.calibration[Math.min(CONFIDENCE_BINS - 1, Math.floor(confidence * CONFIDENCE_BINS))];
  if (bin) Object.assign(bin, { calls: bin.calls + 1, hits: bin.hits + Number(memory.hit) });
}

export function recordOf({ actions }: History, policy: Policy, action: Action): ActionRecord | undefined {
  return actions[recordKey(policy, action)];
}

function recordKey(policy: Policy, action: Action): string {
  return actionKey(underPolicy(policy, action));
}

function keepLatest<T>(record: Record<string, T>, key: string, limit: number, value: T): void {
  const isNew = !(key in record);
  delete record[key];
  record[key] = value;
  if (isNew) for (const oldest of Object.keys(record).slice(0, -limit)) delete record[oldest];
}

function markOf(category: Category, verdict: (typeof VERDICTS)[number]): string {
  return String.fromCharCode(97 + CATEGORIES.indexOf(category) * VERDICTS.length + VERDICTS.indexOf(verdict));
}

export function markAt(
  { marks }: History,
  seq: number,
): { category?: Category; verdict: (typeof VERDICTS)[number] } {
  const code = marks.charCodeAt(seq - 1) - 97;
  return {
    category: CATEGORIES[Math.floor(code / VERDICTS.length)],
    verdict: VERDICTS[code % VERDICTS.length] ?? 'miss',
  };
}
