import { catchUp } from '@shadowright/shared';
import { bytesOf, ME } from '@shadowright/sui/testing';
import { expect, it } from 'vitest';
import { gist } from '../../../../packages/core/src/check/testing.ts';
import { calls, startPermits } from '../../../../tests/support/permits.ts';

const BYTES = bytesOf({ does: ['0x3::sui_system::request_add_stake'] });
const caughtUp = (rest) => ({ decisions: 1, chainTime: Date.now(), epoch: 1, ...rest });
const outage = () => Promise.reject(new Error('The gateway is down.'));

it.each([
  ['deny unreadable-transaction', 'bytes that are cut short', BYTES.slice(0, 40), caughtUp],
  ['ask chain-unavailable', 'an observer that cannot read the chain', BYTES, outage],
  [
    'ask chain-unavailable',
    'a gateway that lags',
    BYTES,
    () => caughtUp({ problem: 'It is an hour behind.' }),
  ],
  ['ask catching-up', 'a decision that is not judged in time', BYTES, () => caughtUp({ decisions: 2 })],
])('answers %s for %s', async (expected, _, transaction, observe) => {
  const { bus, call, teach } = await startPermits({ env: { CATCH_UP_MS: '100' } });
  bus.answer(catchUp, async () => observe());
  await teach(calls('✓'), { wallet: ME });
  const check = async () =>
    gist((await call('POST', `/v1/wallets/${ME}/check`, { body: { transaction } })).body);
  await expect.poll(check).toBe(expected);
});
