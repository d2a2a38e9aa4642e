import { z } from 'zod';
import { type CoinAmount, coinAmountSchema } from '../activity.ts';
import { totalsByCoin } from '../amounts.ts';
import type { Memory } from '../memory.ts';
import { DAY, startOfDay } from '../primitives.ts';

const ACTS_KEPT = 20;
const DAYS_KEPT = 30;

/** What agents have done lately, for the owner to see. Both lists have the newest first. */
export const agentWorkSchema = z.object({
  seqs: z.array(z.int()),
  /** By UTC day, for the days on which there was an act. */
  days: z.array(z.object({ from: z.int(), acts: z.int(), spent: z.array(coinAmountSchema) })),
});
export type AgentWork = z.infer<typeof agentWorkSchema>;

export const NO_AGENT_WORK: AgentWork = { seqs: [], days: [] };

export function afterAgentAct({ seqs, days }: AgentWork, { seq, at, footprint }: Memory): AgentWork {
  const from = startOfDay(at);
  const day = days.find((known) => known.from === from);
  const updated = {
    from,
    acts: (day?.acts ?? 0) + 1,
    spent: totalsByCoin([...(day?.spent ?? []), ...footprint.spent]),
  };
  return {
    seqs: [seq, ...seqs].slice(0, ACTS_KEPT),
    days: [updated, ...days.filter((known) => known !== day)].slice(0, DAYS_KEPT),
  };
}

/** The acts of the last thirty days, today's included. */
export function agentTotals(
  { days }: AgentWork,
  now: number,
): { since: number; acts: number; spent: CoinAmount[] } {
  const since = startOfDay(now) - (DAYS_KEPT - 1) * DAY;
  const recent = days.filter(({ from }) => from >= since);
  const acts = recent.reduce((sum, day) => sum + day.acts, 0);
  return { since, acts, spent: totalsByCoin(recent.flatMap(({ spent }) => spent)) };
}
