import { readFileSync } from 'node:fs';
import { judge } from '@shadowright/judge';
import { addBulkWallets, NO_PLAN_LIMITS, startGateway, startSandbox } from '@shadowright/sandbox';
import { scout } from '@shadowright/scout';
import { archiveStatus, lessons, progress } from '@shadowright/shared';
import { EmbeddedTransport, noNats, runForTest, scratchFolder, startNats } from '@shadowright/shared/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { noRealData, realData } from './support/data.ts';
import { withOverrides } from './support/faulty-transport.ts';
import { outcomeOf, undisturbedOutcome, untilJudged, watchList } from './support/outcome.ts';
import { jsonLines, operatorHeaders, runCli, startCli } from './support/processes.ts';
import { LOOP } from './support/world.ts';

async function onNats() {
  const nats = await startNats();
  onTestFinished(() => nats.stop());
  return { NATS_URL: nats.url, DATA_DIR: scratchFolder() };
}

it('a lesson that cannot be looked up at first delays its wallet, and does not stop it', async () => {
  const gateway = await startGateway({ limits: NO_PLAN_LIMITS });
  onTestFinished(() => gateway.stop());
  const wallets = addBulkWallets(gateway.chain, { wallets: 1, decisions: 5 });
  const transport = new EmbeddedTransport(':memory:');
  const missed = new Set();
  // As if another judge wrote each lesson, and the stream's new leader were still catching up.
  const lagging = {
    create: async (stream, ...rest) => (await transport.create(stream, ...rest)) && stream !== lessons,
    async get(stream, key) {
      if (stream !== lessons || missed.has(key)) return transport.get(stream, key);
      missed.add(key);
    },
  };
  const env = { ...gateway.env, DATA_DIR: scratchFolder(), WATCH: watchList(wallets) };
  await runForTest([judge], { env, transport: withOverrides(transport, lagging) });
  const { bus } = await runForTest(
    LOOP.filter((service) => service !== judge),
    { env, transport },
  );

  await untilJudged(bus, wallets, 5, 30_000);
  expect(missed.size).toBe(4);
});

describe.skipIf(noNats)('on NATS', () => {
  it("three replicas of every service give the results of one, within the providers' limits", {
    timeout: 180_000,
  }, async () => {
    const limits = { perMinute: 600, perHour: 10_000 };
    const sandbox = await startSandbox({
      transactions: [],
      limits: { requestsPerSecond: 18 },
      relayer: { limits },
    });
    onTestFinished(() => sandbox.stop());
    const { gateway, relayer, chain } = sandbox;
    const wallets = addBulkWallets(chain, { wallets: 12, decisions: 50 });
    const lifted = await startGateway({ chain, limits: NO_PLAN_LIMITS });
    const expected = await undisturbedOutcome(lifted.env, wallets, 50).finally(() => lifted.stop());

    // One busy process holds both ends, so requests bunch. Three observers at this rate would still be refused.
    const pace = { TATUM_REQUESTS_PER_SECOND: '10' };
    // Without the stream, so that the polls below can be counted.
    const env = {
      ...sandbox.env,
      ...pace,
      ...(await onNats()),
      SUI_GRPC_URL: 'off',
      WATCH: watchList(wallets),
    };
    const replicas = [];
    for (const service of [...LOOP, scout].flatMap((one) => [one, one, one]))
      replicas.push(await runForTest([service], { env }));
    const [{ bus }] = replicas;
    await untilJudged(bus, wallets, 50);
    expect(await outcomeOf(bus, wallets)).toEqual(expected);
    for (const { address } of wallets) {
      await expect.poll(() => bus.get(progress, address)).toMatchObject({ phase: 'live' });
      await expect.poll(() => bus.get(archiveStatus, address)).toMatchObject({ stored: 50 });
    }
    expect([gateway.usage.refused, relayer.usage.refused]).toEqual([{}, 0]);

    // Twelve wallets fit one request, and the idle delay is a second. Three polling observers would need a third of the time.
    const startedAt = Date.now();
    let polls = 0;
    gateway.onRequest = (body) => {
      polls += Number(JSON.parse(body).query.startsWith('query Poll'));
    };
    await expect.poll(() => polls).toBeGreaterThanOrEqual(12);
    expect(polls).toBeLessThanOrEqual(2 + (Date.now() - startedAt) / Number(env.POLL_BURST_MS));
    await Promise.all(replicas.map((replica) => replica.stop()));
  });

  it.skipIf(noRealData)(
    'four processes give the boards that `report` gives for real transactions',
    async () => {
      const file = realData('sui/busy-wallet.jsonl');
      const reports = jsonLines((await runCli(['report', file, '--json'])).stdout);
      expect(reports).toHaveLength(2);
      const gateway = await startGateway({
        transactions: jsonLines(readFileSync(file, 'utf8')),
        limits: NO_PLAN_LIMITS,
      });
      onTestFinished(() => gateway.stop());

      const env = { ...gateway.env, ...(await onNats()), WATCH: watchList(reports) };
      const processes = ['permits', 'observer', 'predictor', 'judge'].map((name) =>
        startCli(['serve', name, '--port', '0'], env),
      );
      onTestFinished(() => Promise.all(processes.map((running) => running.end())));
      const [{ url }] = await Promise.all(processes.map((running) => running.ready()));
      const headers = operatorHeaders(env.DATA_DIR);
      for (const { next: _next, credits: _credits, ...board } of reports) {
        await expect
          .poll(async () => (await fetch(`${url}/v1/wallets/${board.address}/board`, { headers })).json())
          .toMatchObject(board);
      }
      expect(await Promise.all(processes.map((running) => running.end('SIGTERM')))).toEqual([0, 0, 0, 0]);
    },
  );
});
