import { describeDuration, messageOf } from '@shadowright/core';
import type { Environment } from '@shadowright/shared';
import { z } from 'zod';
import { billingMonth, startOfDay } from '../credits/calendar.ts';
import type { Endpoint } from '../gateway/endpoint.ts';
import type { Gateway } from '../gateway/gateway.ts';
import type { Settings } from '../settings.ts';
import { RefusedError } from '../source/errors.ts';
import type { Head } from '../source/source.ts';
import { withQueries } from './connect.ts';

const USAGE_PATH = '/v3/tatum/usage';
const USAGE_TIMEOUT_MS = 10_000;
const TITLES = { key: 'Key', credits: 'Credits', network: 'Network' };

const usageSchema = z.array(z.object({ day: z.coerce.date(), usage: z.number() }));

export interface Diagnosis {
  ok: boolean;
  title: string;
  /** For a failure, what to fix. */
  detail: string;
}

/** Checks the endpoint, the key, the network, the clock and the credits, in two requests. */
export function diagnoseChain(env: Environment): Promise<Diagnosis[]> {
  return withQueries(env, async ({ gateway }, settings) => {
    const head = await gateway.connect();
    const clock = diagnoseClock(head, settings);
    return [...describeAccess(gateway), clock, await diagnoseCredits(gateway.endpoint, settings)];
  }).catch((error) => [
    {
      ok: false,
      title: error instanceof RefusedError ? TITLES[error.about] : 'Endpoint',
      detail: messageOf(error),
    },
  ]);
}

function describeAccess({ endpoint: { host, key, network }, floor }: Gateway): Diagnosis[] {
  const depth = floor === null ? 'with no history floor' : `with history after checkpoint ${floor}`;
  return [
    { ok: true, title: 'Endpoint', detail: `${host} answers, ${depth}.` },
    {
      ok: true,
      title: 'Key',
      detail: key ? 'It is accepted.' : 'None is set, and this endpoint asks for none.',
    },
    { ok: true, title: 'Network', detail: `It serves ${network}, as SUI_NETWORK says.` },
  ];
}

function diagnoseClock(head: Head, { MAX_HEAD_AGE_MS }: Settings): Diagnosis {
  const ageMs = Date.now() - head.at;
  const apart = describeDuration(Math.abs(ageMs));
  const ok = Math.abs(ageMs) <= MAX_HEAD_AGE_MS;
  const fault =
    ageMs > 0
      ? `The latest checkpoint is ${apart} old, so no check can be allowed. Set this machine's clock or, if it is right, use a gateway that keeps up.`
      : `This machine's clock is ${apart} behind the chain. Set it, or seals will claim to be earlier than they were.`;
  return { ok, title: 'Clock', detail: ok ? `It is within ${apart} of the latest checkpoint.` : fault };
}

async function diagnoseCredits(endpoint: Endpoint, settings: Settings): Promise<Diagnosis> {
  const title = 'Credits';
  if (!endpoint.key) return { ok: true, title, detail: 'This endpoint charges none.' };
  const budget = settings.TATUM_MONTHLY_CREDITS;
  const days = await usageByDay(endpoint, endpoint.key).catch(() => undefined);
  if (!days)
    return {
      ok: true,
      title,
      detail: `Requests are served. The usage of the ${budget} a month cannot be read.`,
    };

  const { from } = billingMonth(Date.now(), settings.TATUM_RENEWAL_DAY);
  const used = days.reduce((sum, { day, usage }) => sum + (startOfDay(day.getTime()) >= from ? usage : 0), 0);
  const count = `The account has used ${used} of ${budget} this month.`;
  if (used < budget) return { ok: true, title, detail: count };
  return {
    ok: false,
    title,
    detail: `${count} Add credits, and set TATUM_MONTHLY_CREDITS to what the plan has.`,
  };
}

/** Tatum keeps this on its API's host. Any other endpoint is asked itself, so that its key goes nowhere else. */
async function usageByDay({ url, host }: Endpoint, key: string): Promise<z.infer<typeof usageSchema>> {
  const response = await fetch(
    new URL(USAGE_PATH, host.endsWith('.gateway.tatum.io') ? 'https://api.tatum.io' : url),
    {
      headers: { 'x-api-key': key },
      redirect: 'error',
      signal: AbortSignal.timeout(USAGE_TIMEOUT_MS),
    },
  );
  return usageSchema.parse(await response.json());
}
