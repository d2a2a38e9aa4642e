import { Shadowright } from '@shadowright/client';
import { DAY, HOUR } from '@shadowright/core';
import { judge } from '@shadowright/judge';
import { observer } from '@shadowright/observer';
import { permits } from '@shadowright/permits';
import { predictor } from '@shadowright/predictor';
import { chore, NO_PLAN_LIMITS, RECIPIENTS, sitting, startGateway } from '@shadowright/sandbox';
import { runForTest, SimulatedClock, scratchFolder } from '@shadowright/shared/testing';
import { expect, onTestFinished } from 'vitest';
import { apiOf, ledgerOf } from './permits.ts';

export const LOOP = [observer, predictor, judge, permits];
export const CHORE = chore(RECIPIENTS.savings);

/** A morning, so that no test crosses midnight by chance. */
const START = Date.UTC(2027, 0, 4, 9);

/** The sandbox's chain and the services, on one simulated clock. */
export async function startWorld({ env = {}, services = LOOP, transport } = {}) {
  const clock = new SimulatedClock({ start: START });
  const gateway = await startGateway({ clock, limits: NO_PLAN_LIMITS });
  onTestFinished(() => gateway.stop());
  const { chain } = gateway;
  const settings = {
    ...gateway.env,
    POLL_IDLE_MS: '200',
    POLL_BURST_MS: '100',
    DATA_DIR: scratchFolder(),
    ...env,
  };
  const start = (some) => runForTest(some, { env: settings, clock, transport });
  const running = await start(services);
  const call = apiOf(running);
  const shadowright = new Shadowright({ url: running.url });

  /** A watched wallet whose owner did `steps(round)` every few days, and is due to again now. */
  const owner = async (name, steps, { rounds = 14, days = 4 } = {}) => {
    const { address } = chain.wallet(name);
    const past = Array.from({ length: rounds }, (_, round) =>
      sitting(clock.now() - (rounds - round) * days * DAY + ((round % 3) - 1) * HOUR, steps(round)),
    ).flat();
    chain.script(address, past);
    await call('POST', '/v1/wallets', { body: { address } });
    const route = (method, name, body) => call(method, `/v1/wallets/${address}/${name}`, { body });
    const board = async () => (await route('GET', 'board')).body;
    const judged = (memories) => expect.poll(board).toMatchObject({ memories, progress: { phase: 'live' } });
    await judged(past.length);
    const check = (what) =>
      shadowright.check(address, typeof what === 'string' ? what : chain.bytes(address, what));
    return { address, route, board, judged, check, ledger: () => ledgerOf(running.bus, address) };
  };
  return { ...running, clock, gateway, chain, call, shadowright, settings, start, owner };
}

/** An answer in short: `allow`, or `ask not-due over-budget`. */
export function gist({ verdict, reasons }) {
  return [verdict, ...reasons.map(({ code }) => code)].join(' ');
}
