import { z } from 'zod';
import { sameAction } from '../../action.ts';
import { afterCall, UNPROVEN } from '../../licence.ts';
import type { Memory } from '../../memory.ts';
import type { Policy } from '../../policy.ts';
import { SITTING_MS } from '../../sitting.ts';
import { isBesides } from './besides.ts';
import { missesAt, rulesOf, withMissesBy } from './evidence.ts';
import {
  afterAgentsRound,
  afterOwnersRound,
  isUnderWay,
  REACH,
  withDecision,
  withForecast,
} from './rounds.ts';
import { finderIn, indexIn, type Series, type SeriesOf, seriesSchema } from './series.ts';
import { isOthersStep } from './steps.ts';

const MAX_SERIES = 256;
const MAX_DONE_ONCE = 160;

/** The running state of the fold that finds chores. It is plain data, of bounded size. */
export const choreTallySchema = z.object({
  seq: z.int(),
  series: z.array(seriesSchema),
  /** The decisions of the last three hours, oldest first. */
  recent: z.array(z.object({ ref: z.int(), at: z.int() })),
});
export type ChoreTally = z.infer<typeof choreTallySchema>;

export const NO_CHORES: ChoreTally = { seq: 0, series: [], recent: [] };

/** The part of a memory that chores are found from. */
export type Observed = Pick<Memory, 'seq' | 'at' | 'action' | 'byAgent' | 'timing'> & {
  amount?: bigint | number | null;
};

/** One step of the fold. The policy sets the licence rules, and has no say in what is found or forecast. */
export function tallyChores(before: ChoreTally, observed: Observed, policy: Policy): ChoreTally {
  const { seq, at, action, amount, byAgent } = observed;
  const known = before.series.findLast((series) => sameAction(series.action, action));
  const own = known ?? firstOf(observed);
  const all = known ? before.series.slice() : withRoom(before.series).concat(own);
  // A one-off outside the chore must not count as a round, so it gets its own `seq` in place of the series' `ref`.
  const ownRef = !byAgent && amount && isBesides(own, at, Number(amount)) ? seq : own.ref;
  const recent = before.recent.filter((entry) => at - entry.at <= SITTING_MS).concat({ ref: ownRef, at });
  const refs = recent.map(({ ref }) => ref);
  const step = { observed, ref: ownRef, refs, policy, seriesOf: finderIn(all) };

  // The decision may begin a round of its own series, and joins the rounds that the sitting has begun.
  const begins = !known || at - known.lastAt > SITTING_MS;
  for (const ref of new Set(refs)) {
    const index = indexIn(all, ref);
    const series = all[index];
    if (!series) continue;
    if (ref !== ownRef) all[index] = joined(series, step);
    else if (!begins) all[index] = joined({ ...series, lastAt: at }, step);
    else if (!isOthersStep(series, { at, refs }, step.seriesOf)) all[index] = begun(series, step);
  }
  return { seq, series: all, recent: recent.slice(-REACH) };
}

interface Step {
  observed: Observed;
  /** The decision's series, and those of its sitting so far. */
  ref: number;
  refs: number[];
  policy: Policy;
  seriesOf: SeriesOf;
}

function begun(before: Series, step: Step): Series {
  const { observed, refs, policy, seriesOf } = step;
  const { seq, at, byAgent } = observed;
  const settled =
    at < missesAt(before) ? before : withMissesBy(before, at, rulesOf(before, seriesOf, policy));
  const series = byAgent ? afterAgentsRound(settled, at) : afterOwnersRound(settled, observed, refs);
  return withForecast(judged(series, refs, step), seq, seriesOf);
}

function joined(before: Series, step: Step): Series {
  const { observed, ref, seriesOf } = step;
  const series = observed.at < missesAt(before) ? judged(before, [ref], step) : before;
  return isUnderWay(series, observed)
    ? withForecast(withDecision(series, ref), observed.seq, seriesOf)
    : series;
}

/** A round is a hit once it has every forecast step. If one of them is no evidence, nor is the round. */
function judged(series: Series, done: number[], { observed, policy, seriesOf }: Step): Series {
  if (!series.awaited.some((ref) => done.includes(ref))) return series;
  const rules = rulesOf(series, seriesOf, policy);
  if (observed.byAgent || (rules.liveOnly && observed.timing !== 'live')) return { ...series, awaited: [] };
  const awaited = series.awaited.filter((ref) => !done.includes(ref));
  const standing =
    awaited.length > 0 ? series.standing : afterCall(series.standing, rules, true, series.anchor);
  return { ...series, awaited, standing };
}

function firstOf({ seq, at, action }: Observed): Series {
  return {
    ref: seq,
    action,
    lastAt: at,
    rounds: [],
    gaps: [],
    amounts: [],
    restMs: 0,
    periodMs: 0,
    regular: false,
    anchor: at,
    lastByAgent: false,
    steps: [],
    forecast: null,
    awaited: [],
    standing: UNPROVEN,
    chore: null,
  };
}

/** What was done only once is forgotten first, so that it cannot crowd out a monthly chore that is being learned. */
function withRoom(all: readonly Series[]): readonly Series[] {
  if (all.length < MAX_DONE_ONCE) return all;
  const once = all.filter(({ rounds }) => rounds.length < 2);
  if (once.length < MAX_DONE_ONCE && all.length < MAX_SERIES) return all;
  const keptUntil = ({ lastAt, regular, periodMs }: Series): number => lastAt + (regular ? 3 * periodMs : 0);
  const stalest = (once.length < MAX_DONE_ONCE ? all : once).reduce((a, b) =>
    keptUntil(b) < keptUntil(a) ? b : a,
  );
  return all.filter((series) => series !== stalest);
}
