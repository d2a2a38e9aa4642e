import { Shadowright } from '@shadowright/client';
import { DAY, HOUR } from '@shadowright/core';
import { judge } from '@shadowright/judge';
import { observer } from '@shadowright/observer';
import { permits } from '@shadowright/permits';
import { predictor } from '@shadowright/predictor';
import { chore, RECIPIENTS, sitting } from '@shadowright/sandbox';
import { runForTest } from '@shadowright/shared/testing';
import { assembleWorld } from '@shadowright/testing/world';
import { expect, onTestFinished } from 'vitest';
import { apiOf, ledgerOf } from './permits.ts';

export { gist } from '../../packages/core/src/check/testing.ts';

export const LOOP = [observer, predictor, judge, permits];
export const CHORE = chore(RECIPIENTS.savings);

/** A morning, so that no test crosses midnight by chance. */
const START = Date.UTC(2027, 0, 4, 9);

/** The world of `shadowright/testing`, with quicker polling and its insides in reach, until the test ends. */
export async function startWorld({ env = {}, services = LOOP, transport, start: at = START, ...rest } = {}) {
  const { running, clock, gateway, settings, token, stop } = await assembleWorld({
    start: at,
    env: { POLL_IDLE_MS: '200', POLL_BURST_MS: '100', LOG_LEVEL: process.env.LOG_LEVEL, ...env },
    services,
    transport,
    gateway: rest.gateway,
  });
  onTestFinished(stop);
  const { chain } = gateway;
  const start = (some) => runForTest(some, { env: settings, clock, transport });
  const call = apiOf(running);
  const shadowright = new Shadowright({ url: running.url, token });

  /** A watched wallet whose owner did `steps(round)` every few days, and is due to again now. */
  const owner = async (name, steps, { rounds = 14, days = 4, before = [], holding } = {}) => {
    const { address } = chain.wallet(name, holding);
    const past = Array.from({ length: rounds }, (_, round) =>
      sitting(clock.now() - (rounds - round) * days * DAY + ((round % 3) - 1) * HOUR, steps(round)),
    ).flat();
    past.unshift(...before);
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
  return { ...running, clock, gateway, chain, call, shadowright, settings, token, start, owner };
}
