import { once } from 'node:events';
import { globSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { DAY, HOUR } from '@shadowright/core';
import { COINS, syntheticKeypair } from '@shadowright/sandbox';
import { scratchFolder } from '@shadowright/shared/testing';
import { expect, it, onTestFinished } from 'vitest';
import { RENT, tenant } from './support/allowances.ts';
import { LANDLORD, monthly } from './support/busy-owner.ts';
import { ROOT, runScript, startScript } from './support/processes.ts';
import { startWorld } from './support/world.ts';

const AGENT = join(ROOT, 'bin/shadowright-agent.js');

/** Stands between the agent and both Shadowright and the chain, and hands one request to `trap.spring` unanswered. */
async function startRelay(world) {
  const relay = { trap: undefined, url: '' };
  const server = createServer(async (incoming, outgoing) => {
    const { method, url: path, headers } = incoming;
    const body = await buffer(incoming);
    const forward = async () => {
      const target = path === '/graphql' ? world.gateway.publicUrl : world.url + path;
      const sent = request(target, { method, headers: { ...headers, host: new URL(target).host } });
      return (await once(sent.end(body), 'response'))[0];
    };
    const { trap } = relay;
    if (trap?.at.test(path + body)) {
      relay.trap = undefined;
      return trap.spring(async () => buffer(await forward()));
    }
    const answer = await forward();
    outgoing
      .on('close', () => answer.destroy())
      .writeHead(answer.statusCode, answer.headers)
      .flushHeaders();
    answer.on('error', () => outgoing.destroy()).pipe(outgoing);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return Object.assign(relay, { url: `http://127.0.0.1:${server.address().port}` });
}

const [AGENDA, CHECK, SUBMIT, CONFIRM] = [/\/agenda/, /\/check/, /mutation/, /query getTransaction/];

/** For each month: where the agent is killed, whether that request still arrives, and how long the agent stays down. */
const KILLS = [
  [
    [AGENDA, 'arrives', HOUR],
    [CHECK, 'lost', HOUR],
  ],
  [
    [CHECK, 'arrives', 60_000],
    [SUBMIT, 'arrives', 0],
  ],
  [
    [CHECK, 'arrives', 3 * DAY],
    [CHECK, 'arrives', HOUR],
  ],
  [
    [SUBMIT, 'lost', 60_000],
    [SUBMIT, 'lost', HOUR],
  ],
  [[SUBMIT, 'late', 60_000]],
  [
    [SUBMIT, 'late', 3 * DAY],
    [CONFIRM, 'lost', 0],
  ],
  [[SUBMIT, 'arrives', 0]],
  [
    [SUBMIT, 'lost', 3 * DAY],
    [SUBMIT, 'arrives', 3 * DAY],
  ],
  [[CONFIRM, 'arrives', HOUR]],
  [
    [AGENDA, 'lost', DAY],
    [SUBMIT, 'late', HOUR],
  ],
  [
    [CHECK, 'lost', 0],
    [CHECK, 'arrives', DAY],
  ],
  [[SUBMIT, 'arrives', HOUR]],
];

it("pays 12 rents in a year without the owner's key, through 20 kills", async () => {
  const world = await startWorld();
  const { chain, clock } = world;
  const relay = await startRelay(world);
  const env = {
    AGENT_DIR: scratchFolder(),
    SHADOWRIGHT_URL: relay.url,
    AGENT_GRAPHQL_URL: `${relay.url}/graphql`,
  };
  const owner = await tenant(world, { routines: [monthly(1, [RENT])], days: 340 });
  const { address: spender } = JSON.parse(
    (await runScript(AGENT, ['pair', owner.token, '--json'], env)).stdout,
  );
  chain.fund(spender, 100_000_000n);
  await owner.handOverAndSign({ spender, endsAt: clock.now() + 365 * DAY });
  const before = chain.purse(LANDLORD).balance(COINS.USDC);

  const start = () => startScript(AGENT, ['run', '--json'], env);
  const rounds = async () => (await owner.chores())[0].rounds;
  let agent = start();
  onTestFinished(() => agent.end());
  for (const [month, kills] of KILLS.entries()) {
    const late = [];
    const { nextDueAt } = (await owner.chores())[0];
    for (const [at, fate, downMs] of kills) {
      const sprung = new Promise((spring) => Object.assign(relay, { trap: { at, spring } }));
      clock.advance(Math.max(0, nextDueAt - clock.now()));
      const deliver = await sprung;
      await agent.end('SIGKILL');
      if (fate === 'arrives') await deliver();
      if (fate === 'late') late.push(deliver);
      clock.advance(downMs);
      agent = start();
    }
    await expect.poll(rounds).toHaveLength(month + 1);
    for (const deliver of late) await deliver();
  }

  expect(KILLS.flat()).toHaveLength(20);
  expect(chain.purse(LANDLORD).balance(COINS.USDC) - before).toBe(12n * RENT.amount);
  const sent = chain.ledger.histories.get(spender).nodes.map(({ effects }) => effects.status);
  expect(sent).toEqual(Array(12).fill('SUCCESS'));
  expect(
    (await rounds()).map(({ outcome, by, dueAt }) => `${outcome} ${by} ${new Date(dueAt).getUTCDate()}`),
  ).toEqual(Array(12).fill('done agent 1'));
  expect(await owner.board()).toMatchObject({ agentActs: 12, paused: false });
}, 180_000);

it('keeps its key to itself, takes only an agent token, and never replaces a lost key in silence', async () => {
  const world = await startWorld();
  const owner = await tenant(world, { days: 60 });
  const folder = scratchFolder();
  const agent = (...args) => runScript(AGENT, args, { AGENT_DIR: folder, SHADOWRIGHT_URL: world.url });
  const refusal = (words) => ({
    code: 1,
    stderr: expect.stringMatching(new RegExp(`^shadowright-agent: .*${words}.*\n$`)),
  });

  expect(await agent('pair', world.token)).toMatchObject(refusal("operator's token"));
  const { stdout } = await agent('pair', owner.token);
  const [{ address }] = (await owner.route('GET', 'allowances')).body.spenders;
  expect(stdout).toContain(`Address: ${address}\nGas: 0 SUI. Send it about 0.1 SUI.`);
  for (const name of ['agent-key', 'pairing.json']) expect(statSync(join(folder, name)).mode & 0o077).toBe(0);

  rmSync(join(folder, 'agent-key'));
  expect(await agent('run', '--once')).toMatchObject(refusal('agent-key is missing'));
  const keyFile = join(folder, 'given');
  writeFileSync(keyFile, `\uFEFF${syntheticKeypair('agent').getSecretKey()}\r\n`);
  await owner.handOverAndSign({ hitsNeeded: 0 });
  await owner.untilDue();
  expect((await agent('run', '--once', '--key-file', keyFile)).stdout).toMatch(/^Done: send USDC/);
});

it('is imported by no service and no other command', () => {
  const sources = globSync(join(ROOT, '{apps,packages}/*/{package.json,src/**/*.ts}'));
  const mentions = sources.filter((file) =>
    /@shadowright\/agent|\/agent\/src/.test(readFileSync(file, 'utf8')),
  );
  expect(mentions).toEqual([join(ROOT, 'apps/agent/package.json')]);
});
