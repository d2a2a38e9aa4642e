import { z } from 'zod';
import { type Action, actionKey, CATEGORIES, type Category } from '../action.ts';
import { callOf, type Memory } from '../memory.ts';
import { type Policy, underPolicy } from '../policy.ts';
import { amountSchema, DAY } from '../primitives.ts';
import { afterDoing, type Habit, habitSchema } from './habit.ts';

const MAX_HABITS = 100;
const RECENT_DAYS = 30;
const MAX_COINS = 50;
const RECENT_AGENT_ACTS = 50;
export const CONFIDENCE_BINS = 10;
const VERDICTS = ['hit', 'miss', 'agent'] as const;

const daySchema = z.object({ day: z.int(), amount: amountSchema });

/** An index of a wallet's memories, so that no request has to read them all. */
export const historySchema = z.object({
  /** One letter for each memory, giving its category and verdict. */
  marks: z.string(),
  /** Least recently done first. */
  habits: z.record(z.string(), habitSchema),
  /** By coin: what the owner spent on each of the latest days that they spent it. */
  spending: z.record(z.string(), z.array(daySchema)),
  agentDigests: z.array(z.string()),
  /** Calls and hits by stated confidence. */
  calibration: z.array(z.object({ calls: z.int(), hits: z.int() })),
  /** The last memory whose predictor was not that of the one before. */
  predictorChangedAt: z.int().nullable(),
});
export type History = z.infer<typeof historySchema>;

export function emptyHistory(): History {
  const calibration = Array.from({ length: CONFIDENCE_BINS }, () => ({ calls: 0, hits: 0 }));
  return { marks: '', habits: {}, spending: {}, agentDigests: [], calibration, predictorChangedAt: null };
}

/** Days are counted in UTC. */
export function dayOf(time: number): number {
  return Math.floor(time / DAY);
}

/** Adds a memory in place. `hit` is the verdict under the wallet's policy. */
export function indexMemory(history: History, memory: Memory, policy: Policy, hit: boolean): void {
  history.marks += markOf(memory.action.category, memory.byAgent ? 'agent' : hit ? 'hit' : 'miss');
  const key = habitKey(policy, memory.action);
  keepLatest(history.habits, key, MAX_HABITS, afterDoing(history.habits[key], memory));
  if (memory.byAgent) {
    history.agentDigests = [...history.agentDigests, memory.digest].slice(-RECENT_AGENT_ACTS);
    return;
  }
  noteSpending(history, memory);
  const confidence = callOf(memory)?.confidence ?? 0;
  const bin = history.calibration[Math.min(CONFIDENCE_BINS - 1, Math.floor(confidence * CONFIDENCE_BINS))];
  if (bin) Object.assign(bin, { calls: bin.calls + 1, hits: bin.hits + Number(memory.hit) });
}

export function habitOf({ habits }: History, policy: Policy, action: Action): Habit | undefined {
  return habits[habitKey(policy, action)];
}

function habitKey(policy: Policy, action: Action): string {
  return actionKey(underPolicy(policy, action));
}

function noteSpending({ spending }: History, { footprint, at }: Memory): void {
  const day = dayOf(at);
  for (const { coin, amount } of footprint.spent) {
    const days = spending[coin] ?? [];
    const earlier = days.at(-1)?.day === day ? (days.pop()?.amount ?? 0n) : 0n;
    keepLatest(spending, coin, MAX_COINS, [...days, { day, amount: earlier + amount }].slice(-RECENT_DAYS));
  }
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
