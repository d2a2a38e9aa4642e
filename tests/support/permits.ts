import { keyOf, readNumbered } from '@shadowright/bus';
import { addressOf, anAction, memoriesOf } from '@shadowright/core/testing';
import { permits } from '@shadowright/permits';
import { lessons, OWNER_TOKEN, origins, permitEvents, watches } from '@shadowright/shared';
import { runForTest } from '@shadowright/shared/testing';

export const WALLET = addressOf('wallet');
export const STAKE = anAction('stake');

/** `✓` is a hit in stake and `✗` a miss, the last of them at `at`. */
export const calls = (marks, at = Date.now()) =>
  [...marks].map((mark, index) => ({
    action: STAKE,
    predicted: mark === '✓' ? STAKE : null,
    at: at - marks.length + index,
  }));

/** Calls a running instance's API as its operator, or with the given headers. */
export function apiOf(running) {
  const operator = { authorization: `Bearer ${running.keys.secret(OWNER_TOKEN)}` };
  return async (method, path, { body, headers = operator } = {}) => {
    const json = body === undefined ? {} : { 'content-type': 'application/json' };
    const response = await fetch(running.url + path, {
      method,
      headers: { ...json, ...headers },
      body: JSON.stringify(body),
    });
    return { status: response.status, body: await response.json() };
  };
}

/** A wallet's ledger in short, without its chores: `licensed stake`, `revoked stake miss`, … */
export async function ledgerOf(bus, wallet) {
  const entries = await Array.fromAsync(readNumbered(bus, permitEvents, wallet), ({ type, data }) =>
    [type.split('.').at(-1), data.category, data.cause, data.verdict].filter(Boolean).join(' '),
  );
  return entries.filter((entry) => !entry.startsWith('chore-'));
}

/** Permits by itself. The test stands in for the judge, by putting lessons on the bus. */
export async function startPermits(options = {}) {
  const running = await runForTest([permits], options);
  const { bus } = running;
  const call = apiOf(running);
  const teach = async (turns, { wallet = WALLET, source = 'watch' } = {}) => {
    await bus.create(origins, wallet, { wallet, at: 0, source, inherited: 0 });
    await bus.put(watches, wallet, { wallet, name: null });
    const known = await Array.fromAsync(readNumbered(bus, lessons, wallet));
    for (const memory of memoriesOf(wallet, turns, known).slice(known.length)) {
      await bus.create(lessons, keyOf(wallet, memory.seq), memory);
    }
  };
  const board = async () => (await call('GET', `/v1/wallets/${WALLET}/board`)).body;
  const stake = async () => (await board()).licences.find(({ category }) => category === 'stake');
  return { ...running, call, teach, board, stake, ledger: () => ledgerOf(bus, WALLET) };
}
