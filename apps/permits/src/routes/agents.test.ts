import { addressOf } from '@shadowright/core/testing';
import { natsBinary, scratchFolder, startNats } from '@shadowright/shared/testing';
import { expect, it, onTestFinished } from 'vitest';
import { addAgent } from '../../../../tests/support/callers.ts';
import { calls, startPermits, WALLET } from '../../../../tests/support/permits.ts';

const AGENTS = `/v1/wallets/${WALLET}/agents`;

it('lists agents without their tokens, and revokes one by itself', async () => {
  const { call, teach, ledger } = await startPermits();
  await teach(calls('✓'));
  const [laptop, server] = [await addAgent(call, WALLET, ' Laptop '), await addAgent(call, WALLET, 'Server')];
  expect((await call('GET', AGENTS)).body.agents).toEqual([
    { id: server.id, name: 'Server', createdAt: server.createdAt },
    { id: laptop.id, name: 'Laptop', createdAt: laptop.createdAt },
  ]);
  expect((await call('DELETE', `${AGENTS}/${laptop.id}`)).body).toEqual({ id: laptop.id });
  const board = async ({ headers }) => (await call('GET', `/v1/wallets/${WALLET}/board`, { headers })).status;
  expect([await board(laptop), await board(server)]).toEqual([401, 200]);
  expect((await call('DELETE', `${AGENTS}/${laptop.id}`)).status).toBe(404);
  expect(await ledger()).toEqual(['agent-added', 'agent-added', 'agent-revoked']);
});

it('refuses a name that is not one line of text, and a twenty-first agent', async () => {
  const { call, teach } = await startPermits();
  await teach(calls('✓'));
  const add = async (name) => (await call('POST', AGENTS, { body: { name } })).status;
  for (const name of [' ', 'a\nb', 'bank\u202e', 'x'.repeat(61), 7]) expect(await add(name)).toBe(400);
  for (let count = 0; count < 20; count++) expect(await add('Zoë’s <b>')).toBe(200);
  expect(await add('One more')).toBe(409);
});

it.skipIf(!natsBinary)("ends a revoked agent's stream on another replica, and no other's", async () => {
  const nats = await startNats();
  onTestFinished(() => nats.stop());
  const env = { NATS_URL: nats.url, DATA_DIR: scratchFolder() };
  const [first, second] = [await startPermits({ env }), await startPermits({ env })];
  await first.teach(calls('✓'));
  await first.teach(calls('✓✓✓✓✓'), { wallet: addressOf('other') });
  const [revoked, kept] = [await addAgent(first.call, WALLET), await addAgent(first.call, WALLET)];
  const listen = ({ headers }) => fetch(`${second.url}/v1/events`, { headers });
  const [cutOff, goingOn] = await Promise.all([listen(revoked), listen(kept)]);

  await first.call('DELETE', `${AGENTS}/${revoked.id}`);
  expect((await listen(revoked)).status).toBe(401);
  expect(await cutOff.text()).not.toContain('data:');
  let heard = '';
  for await (const text of goingOn.body.pipeThrough(new TextDecoderStream())) {
    heard += text;
    if (heard.includes('agent-revoked')) break;
  }
  expect(heard).toContain('agent-revoked');
  expect(heard).not.toContain(addressOf('other'));
});
