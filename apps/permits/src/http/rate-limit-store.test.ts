import { expect, it } from 'vitest';
import { startWorld } from '../../../../tests/support/world.ts';

it("counts a minute's requests by the service's clock", async () => {
  const { call, clock } = await startWorld({ env: { REQUESTS_PER_MINUTE: '2' } });
  const status = async () => (await call('GET', '/v1/wallets')).status;
  expect([await status(), await status(), await status()]).toEqual([200, 200, 429]);
  clock.advance(60_000);
  expect(await status()).toBe(200);
});
