import { z } from 'zod';
import { sameAction } from '../action.ts';
import { UNPROVEN } from '../licence.ts';
import type { Memory } from '../memory.ts';
import type { Policy } from '../policy.ts';
import { SITTING_MS } from '../sitting.ts';
import { missesAt, rulesOf, withMissesBy } from './evidence.ts';
import {
  afterAgentsRound,
  afterOwnersRound,
  isUnderWay,
  judged,
  REACH,
  withDecision,
  withForecast,
} from './rounds.ts';
import { finderIn, type Series, seriesSchema } from './series.ts';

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
export type Observed = Pick<Memory, 'seq' | 'at' | 'action' | 'byAgent' | 'timing'>;

/** One step of the fold. The policy sets the licence rules, and has no say in what is found or forecast. */
export function tallyChores(before: ChoreTally, observed: Observed, policy: Policy): ChoreTally {
  const { seq, at, action, byAgent, timing } = observed;
  const known = before.series.find((series) => sameAction(series.action, action));
  const own = known ?? firstOf(observed);
  const all = known ? [...before.series] : [...withRoom(before.series), own];
  const seriesOf = finderIn(all);
  const recent = [...before.recent.filter((entry) => at - entry.at <= SITTING_MS), { ref: own.ref, at }];
  const refs = recent.map(({ ref }) => ref);

  for (const ref of new Set(refs)) {
    const index = all.findIndex((series) => series.ref === ref);
    let series = all[index];
    if (!series) continue;
    const rules = rulesOf(series, seriesOf, policy);
    const starts = ref === own.ref && (!known || at - known.lastAt > SITTING_MS);
    if (starts) series = withMissesBy(series, at, rules);
    const joins = !starts && isUnderWay(series, observed);
    if (starts) series = byAgent ? afterAgentsRound(series, at) : afterOwnersRound(series, observed, refs);
    else if (joins) series = withDecision(series, own.ref);
    if (ref === own.ref) series = { ...series, lastAt: at };
    if (series.awaited.length > 0 && at < missesAt(series)) {
      series = judged(
        series,
        starts ? refs : [own.ref],
        !byAgent && (!rules.liveOnly || timing === 'live'),
        rules,
      );
    }
    all[index] = starts || joins ? withForecast(series, seq, seriesOf) : series;
  }
  return { seq, series: all, recent: recent.slice(-REACH) };
}

function firstOf({ seq, at, action }: Observed): Series {
  return {
    ref: seq,
    action,
    lastAt: at,
    rounds: [],
    gaps: [],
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
