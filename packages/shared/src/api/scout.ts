import type { Bus } from '@shadowright/bus';
import { z } from 'zod';
import {
  bestFirst,
  type Finding,
  findingSchema,
  findings,
  SCOUT_RUN_KEY,
  scoutRunSchema,
  scoutRuns,
} from '../topics/scout.ts';

export { bestFirst };

export const scoutQuerySchema = z.object({
  limit: z.coerce.number().int().min(0).max(10_000).default(1000).describe('The most findings to give'),
});

/** `GET /v1/scout`, and the answer to `POST /v1/scout`, which starts a run. */
export const scoutReportSchema = z.object({
  run: scoutRunSchema.nullable(),
  /** People first, best first. */
  findings: z.array(findingSchema.extend({ watched: z.boolean() })),
});
export type ScoutReport = z.infer<typeof scoutReportSchema>;

/**
 * Gives a function that reports on the scout. Each call reads only the findings that are new. It does so after it
 * has read the run, and not through a mirror, so that a run which says "done" never lacks any.
 */
export function scoutReporter(
  bus: Bus,
  isWatched: (wallet: string) => boolean,
): (limit: number) => Promise<ScoutReport> {
  const known = new Map<string, Finding>();
  let ranked: Finding[] | undefined;
  let after = 0;
  return async (limit) => {
    const run = scoutRunSchema.nullable().parse((await bus.get(scoutRuns, SCOUT_RUN_KEY)) ?? null);
    if ((await bus.lastPosition(findings)) > after) {
      for await (const { position, key, value } of bus.read(findings, { after })) {
        if (position <= after) continue;
        known.set(key, value);
        after = position;
        ranked = undefined;
      }
    }
    ranked ??= [...known.values()].sort(bestFirst);
    return {
      run,
      findings: ranked.slice(0, limit).map((finding) => ({ ...finding, watched: isWatched(finding.wallet) })),
    };
  };
}
