import { setTimeout as sleep } from 'node:timers/promises';
import { setAside } from '@shadowright/bus';
import { Shadowright } from '@shadowright/client';
import { DAY } from '@shadowright/core';
import { FAST_RELAYER, ONE_SUI, RECIPIENTS, startRelayer } from '@shadowright/sandbox';
import { archiveStatus, lessons } from '@shadowright/shared';
import { freePort, natsBinary, runForTest, scratchFolder, spawnNats } from '@shadowright/shared/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { chainWith, SERVICES, startServices, watchAll } from './support/faults.ts';
import { outcomeOf, untilJudged } from './support/outcome.ts';
import { ledgerOf } from './support/permits.ts';

const PAYMENT = { do: 'send', to: RECIPIENTS.savings, amount: 5n * ONE_SUI };

describe.skipIf(!natsBinary)('real processes on a real NATS', () => {
  it('lose nothing, count nothing twice and allow nothing after a miss, through 50 SIGKILLs in 10,000 decisions', {
    timeout: 600_000,
  }, async () => {
    const { gateway, wallets, expected } = await chainWith({ wallets: 50, decisions: 200 });
    const { chain } = gateway;
    const payer = chain.wallet('payer');
    chain.script(
      payer.address,
      Array.from({ length: 14 }, (_, day) => ({ ...PAYMENT, at: Date.now() - (14 - day) * DAY })),
    );
    const nats = await spawnNats();
    onTestFinished(() => nats.stop());
    const relayer = await startRelayer({
      ...FAST_RELAYER,
      limits: { ...FAST_RELAYER.limits, perMinute: 60_000 },
    });
    onTestFinished(() => relayer.stop());
    const env = {
      ...gateway.env,
      ...relayer.env,
      NATS_URL: nats.url,
      DATA_DIR: scratchFolder(),
      WATCH: payer.address,
    };
    const port = await freePort();
    const services = startServices(env, port);
    const { bus, keys } = await runForTest([], { env });
    const shadowright = new Shadowright({
      url: `http://127.0.0.1:${port}`,
      token: keys.secret('owner-token'),
    });
    const verdict = () =>
      shadowright.check(payer.address, chain.bytes(payer.address, PAYMENT)).then(
        (answer) => answer.verdict,
        () => 'no answer',
      );

    // A request that NATS lost takes seconds to fail, and the backfill would run on meanwhile.
    const judgedOrNot = () => Promise.race([bus.lastPosition(lessons), sleep(250)]).catch(() => {});
    const judged = async () => (await judgedOrNot()) ?? sleep(20).then(judged);
    await expect.poll(verdict, { timeout: 60_000 }).toBe('allow');
    await watchAll(bus, wallets);
    chain.act(payer.address, { ...PAYMENT, to: RECIPIENTS.friend });
    const verdictsAfterMiss = [];
    const judgedAtKill = [];
    for (let kill = 0; kill < 50; kill += 5) {
      const judgedBefore = await judged();
      await expect
        .poll(judged, { timeout: 60_000 })
        .toSatisfy((count) => count > Math.min(judgedBefore + 100, 10_000));
      for (const victim of SERVICES.with(4, kill % 10 === 0 ? 'nats' : 'scout')) {
        verdictsAfterMiss.push(verdict());
        judgedAtKill.push(await judged());
        await (victim === 'nats' ? nats.kill().then(nats.start) : services.restart(victim));
        await sleep(20);
      }
    }

    await untilJudged(bus, wallets, 200, 180_000);
    expect(judgedAtKill.filter((count) => count < 10_000)).toHaveLength(50);
    expect(await outcomeOf(bus, wallets)).toEqual(expected);
    expect(await Promise.all([...verdictsAfterMiss, verdict()])).not.toContain('allow');
    await expect.poll(() => ledgerOf(bus, payer.address)).toContain('revoked transfer miss');
    for (const { address } of wallets)
      await expect
        .poll(() => bus.get(archiveStatus, address), { timeout: 120_000 })
        .toMatchObject({ stored: 200, pending: 0 });
    expect(await Array.fromAsync(bus.read(setAside))).toEqual([]);
  });
});
