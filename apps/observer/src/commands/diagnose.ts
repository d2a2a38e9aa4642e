import { describeDuration, messageOf } from '@shadowright/core';
import type { Environment } from '@shadowright/shared';
import { billingMonth } from '../credits/calendar.ts';
import { fetchUsageSince } from '../gateway/account.ts';
import type { Gateway } from '../gateway/gateway.ts';
import type { Settings } from '../settings.ts';
import { RefusedError } from '../source/errors.ts';
import type { Head } from '../source/source.ts';
import { withQueries } from './connect.ts';

const TITLES = { key: 'Key', credits: 'Credits', network: 'Network' };

export interface Diagnosis {
  ok: boolean;
  title: string;
  /** For a failure, what to fix. */
  detail: string;
}

/** Checks the endpoint, the key, the network, the clock and the credits, in two or three requests. */
export function diagnoseChain(env: Environment): Promise<Diagnosis[]> {
  return withQueries(env, async ({ gateway, listings }, settings) => {
    const head = await gateway.connect();
    const clock = diagnoseClock(head, settings);
    const first = gateway.floor === null ? await listings.range.first() : undefined;
    return [
      ...describeAccess(gateway, gateway.floor ?? (first ? first - 1 : null)),
      clock,
      await diagnoseCredits(gateway, settings),
    ];
  }).catch((error) => [
    {
      ok: false,
      title: error instanceof RefusedError ? TITLES[error.about] : 'Endpoint',
      detail: messageOf(error),
    },
  ]);
}

function describeAccess({ endpoint: { host, key, network } }: Gateway, floor: number | null): Diagnosis[] {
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

async function diagnoseCredits(gateway: Gateway, settings: Settings): Promise<Diagnosis> {
  const title = 'Credits';
  if (!gateway.endpoint.key) return { ok: true, title, detail: 'This endpoint charges none.' };
  const budget = settings.TATUM_MONTHLY_CREDITS;
  const { from } = billingMonth(Date.now(), settings.TATUM_RENEWAL_DAY);
  const used = await fetchUsageSince(gateway, from).catch(() => undefined);
  if (used === undefined)
    return {
      ok: true,
      title,
      detail: `Requests are served. The usage of the ${budget} a month cannot be read.`,
    };
  const count = `The account has used ${used} of ${budget} this month.`;
  if (used < budget) return { ok: true, title, detail: count };
  return {
    ok: false,
    title,
    detail: `${count} Add credits, and set TATUM_MONTHLY_CREDITS to what the plan has.`,
  };
}
