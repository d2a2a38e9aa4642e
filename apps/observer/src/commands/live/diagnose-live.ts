import { messageOf } from '@shadowright/core';
import type { Environment } from '@shadowright/shared';
import { chooseStream } from '../../stream/endpoint.ts';
import { withQueries } from '../connect.ts';
import type { Diagnosis } from '../diagnose.ts';
import { judgePlan, judgePrice, startCounting } from './price.ts';
import { sampleLatest } from './sample.ts';
import { tryStream } from './stream-trial.ts';
import { type Outcome, TRIALS } from './trials.ts';

/** Tries on the real gateway each assumption that only the sandbox has borne out, for a few dozen credits. */
export function diagnoseLive(env: Environment): Promise<Diagnosis[]> {
  const findings: Diagnosis[] = [];
  const attempt = async (title: string, trial: () => Promise<Outcome>): Promise<void> => {
    findings.push({ title, ...(await trial().catch((error) => ({ ok: false, detail: messageOf(error) }))) });
  };
  let requests = 0;
  const onRequest = (_: unknown, outcome: string): void => {
    if (outcome !== 'throttled') requests += 1;
  };

  return withQueries(
    env,
    async (queries, settings) => {
      const { gateway } = queries;
      const { key } = gateway.endpoint;
      await gateway.connect();
      const counting = key ? startCounting(gateway, settings) : undefined;
      await counting?.catch(() => {});
      requests = 0;

      const [latest, ...others] = await sampleLatest(gateway);
      if (!latest)
        throw new Error("The gateway's latest transactions are all the system's own. Run this again.");
      for (const [title, trial] of Object.entries(TRIALS))
        await attempt(title, () => trial(queries, [latest, ...others]));
      if (counting) {
        await attempt('Price', async () => judgePrice(await (await counting)(), requests, settings));
        await attempt('Plan', () => judgePlan(gateway, settings));
      }

      await attempt('Stream', async () => {
        const stream = chooseStream(gateway.endpoint, settings);
        if (typeof stream === 'string') return { ok: true, detail: `${stream} Wallets are polled.` };
        const counted = stream.key ? await startCounting(gateway, settings) : undefined;
        const { ok, detail } = await tryStream(stream, gateway.endpoint, settings);
        const price =
          ok && counted
            ? ` Tatum counted ${await counted()} credits for that; set TATUM_STREAM_CREDITS_PER_MINUTE by it.`
            : '';
        return { ok, detail: detail + price };
      });
      return findings;
    },
    onRequest,
  ).catch((error) => [...findings, { ok: false, title: 'Live trials', detail: messageOf(error) }]);
}
