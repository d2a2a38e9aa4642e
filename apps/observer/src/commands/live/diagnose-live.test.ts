import { addressOf } from '@shadowright/core/testing';
import { type GatewayOptions, ONE_SUI } from '@shadowright/sandbox';
import { expect, it } from 'vitest';
import { Stage } from '../../testing.ts';
import { diagnoseLive } from './diagnose-live.ts';

async function tried(options: GatewayOptions, env = {}) {
  const { gateway } = await Stage.open(options);
  gateway.chain.act(gateway.chain.wallet('stranger').address, {
    do: 'send',
    to: addressOf('payee'),
    amount: ONE_SUI,
  });
  const findings = await diagnoseLive({ ...gateway.env, ...env });
  const failures = Object.fromEntries(
    findings.filter(({ ok }) => !ok).map(({ title, detail }) => [title, detail]),
  );
  return { gateway, findings, failures };
}

it('finds that each assumption holds, for a few dozen credits', async () => {
  const { gateway, findings, failures } = await tried({});
  expect(failures).toEqual({});
  expect(findings.map(({ title }) => title)).toEqual([
    'Aliased listings',
    'History floor',
    'Object types',
    'Object listings',
    'Simulation',
    'Price',
    'Plan',
    'Stream',
  ]);
  expect(gateway.usage.credits).toBeLessThan(48);
});

it('names the setting to change for each that does not', async () => {
  const limits = { richQueries: 6, creditsPerRequest: 5, credits: 50_000 };
  const env = { TATUM_CREDITS_PER_REQUEST: '2', TATUM_MONTHLY_CREDITS: '100000', TATUM_RENEWAL_DAY: '2' };
  const { findings, failures } = await tried({ olderServer: true, limits, faults: { streamDrop: 1 } }, env);
  expect(failures).toEqual({
    'Aliased listings': expect.stringContaining('Raise POLL_IDLE_MS'),
    Price: expect.stringContaining('TATUM_CREDITS_PER_REQUEST=5'),
    Plan: expect.stringContaining('TATUM_MONTHLY_CREDITS=50000 and TATUM_RENEWAL_DAY=1'),
    Stream: expect.stringContaining('Set SUI_GRPC_URL'),
  });
  expect(JSON.stringify(findings)).toMatch(/By its own range.*second source/);
});
