import { DAY } from '@shadowright/core';
import { observer } from '@shadowright/observer';
import { addPopulation, NO_PLAN_LIMITS, startGateway } from '@shadowright/sandbox';
import { startScouting, unwatched, watches } from '@shadowright/shared';
import { scoutReporter } from '@shadowright/shared/api';
import { EmbeddedTransport, runForTest, SimulatedClock } from '@shadowright/shared/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { scout } from './main.ts';

const FEW = { size: 12, people: 3, newcomers: 2 };
const SLOW = { timeout: 240_000 };

async function scouting({ population = FEW, faults = {}, env = {} } = {}) {
  const clock = new SimulatedClock();
  const gateway = await startGateway({ clock, limits: NO_PLAN_LIMITS, faults, stallMs: 1 });
  const transport = new EmbeddedTransport(':memory:');
  onTestFinished(() => Promise.all([gateway.stop(), transport.close()]));
  const senders = addPopulation(gateway.chain, population);
  const requests = [];
  gateway.onRequest = (body) => requests.push(body);

  const start = (services) => runForTest(services, { env: { ...gateway.env, ...env }, clock, transport });
  const { bus } = await start([]);
  const report = scoutReporter(bus, () => false);
  const ended = async () => {
    await expect.poll(async () => (await report(0)).run?.state ?? 'running', SLOW).not.toBe('running');
    return report(1000);
  };
  const run = async (order = {}) => {
    await bus.ask(startScouting, order);
    return ended();
  };
  /** The share of the senders with this truth that got this verdict. */
  const called = ({ findings }, truth, verdict) => {
    const kind = senders.filter((sender) => sender.truth === truth);
    const verdicts = new Map(findings.map((finding) => [finding.wallet, finding.verdict]));
    return kind.filter(({ address }) => verdicts.get(address) === verdict).length / kind.length;
  };
  return { bus, clock, gateway, requests, start, run, ended, report, called };
}

describe('among 250 senders, mostly bots', () => {
  it.each([1, 2])(
    'finds nine people in ten and passes no bot, for at most 400 credits (seed %i)',
    SLOW,
    async (seed) => {
      const { gateway, start, run, called } = await scouting({ population: { size: 250, seed } });
      await start([observer, scout]);
      const report = await run();
      expect(report.run).toMatchObject({ state: 'done', sampled: 250, judged: 250 });
      expect(called(report, 'human', 'human')).toBeGreaterThanOrEqual(0.9);
      expect(called(report, 'bot', 'human')).toBe(0);
      expect(called(report, 'bot', 'bot')).toBeGreaterThanOrEqual(0.9);
      expect(called(report, 'unsure', 'unsure')).toBe(1);
      expect(gateway.usage.credits).toBeLessThanOrEqual(400);
    },
  );
});

describe('a run', () => {
  it('sorts the senders on a gateway that stumbles, and counts the retries', async () => {
    const faults = { serverError: 0.1, shortPage: 0.2, emptyPage: 0.1, partialError: 0.1 };
    const { gateway, start, run, called } = await scouting({ faults });
    await start([observer, scout]);
    const report = await run();
    expect([called(report, 'human', 'human'), called(report, 'bot', 'bot')]).toEqual([1, 1]);
    expect(report.run.creditsUsed).toBeGreaterThanOrEqual(gateway.usage.credits - 2);
  });

  it.each([2, 7, 12])('never spends more than a budget of %i, retries included', async (budget) => {
    const { gateway, start, run } = await scouting();
    await start([observer, scout]);
    await expect.poll(() => gateway.usage.requests).toBe(1);
    gateway.faults.next('serverError', 3);
    expect((await run({ budget })).run.state).toBe('out-of-budget');
    expect(gateway.usage.credits).toBeLessThanOrEqual(budget);
  });

  it('does not pay again for the senders that an earlier one judged', async () => {
    const { requests, start, run } = await scouting();
    await start([observer, scout]);
    await run();
    requests.length = 0;
    expect(await run()).toMatchObject({ run: { sampled: 0 }, findings: { length: FEW.size } });
    expect(requests.filter((body) => body.includes('sentAddress'))).toEqual([]);
  });

  it('goes on in another replica, without repeating a request', async () => {
    const { bus, gateway, requests, start, ended, called } = await scouting();
    await start([observer]);
    const first = await start([scout]);
    await start([scout]);
    let stopped;
    gateway.onRequest = (body) => {
      requests.push(body);
      if (body.includes('transactionJson')) stopped ??= first.stop();
    };
    await bus.ask(startScouting, {});
    const report = await ended();
    expect(stopped).toBeDefined();
    expect(called(report, 'human', 'human')).toBe(1);
    expect(new Set(requests).size).toBe(requests.length);
    expect(report.run.creditsUsed).toBe(gateway.usage.credits - 2);
  });

  it('says why it failed, and is taken up where it stopped', async () => {
    const { gateway, requests, start, run } = await scouting();
    const refused = await start([observer]);
    await start([scout]);
    gateway.onRequest = (body) => {
      requests.push(body);
      if (requests.length === 4) gateway.faults.next('badKey');
    };
    const failed = await run();
    expect(failed.run).toMatchObject({ state: 'failed', stage: expect.stringContaining('refused the key') });
    await refused.stop();
    await start([observer]);
    expect((await run()).run).toMatchObject({
      state: 'done',
      judged: FEW.size,
      startedAt: failed.run.startedAt,
    });
    const samples = requests.filter((body) => body.includes('query Sample'));
    expect(new Set(samples).size).toBe(samples.length);
  });

  it('waits for the observer, and meanwhile refuses another budget', async () => {
    const { bus, start, report, ended } = await scouting();
    await start([scout]);
    const { startedAt } = await bus.ask(startScouting, {});
    await expect.poll(async () => (await report(0)).run.stage).toContain('Waiting for the observer');
    await expect(bus.ask(startScouting, { budget: 10 })).rejects.toThrow('A run is under way');
    expect(await bus.ask(startScouting, {})).toMatchObject({ startedAt });
    await start([observer]);
    expect((await ended()).run.state).toBe('done');
  });

  it('watches the best people if asked, but none that someone stopped watching', async () => {
    const { bus, start, run } = await scouting();
    await start([observer, scout]);
    const watched = () => Array.fromAsync(bus.read(watches), ({ key }) => key);
    const [best, second] = (await run()).findings;
    expect(await watched()).toEqual([]);
    await bus.put(unwatched, best.wallet, { wallet: best.wallet });
    await run({ watch: 2 });
    expect(await watched()).toEqual([second.wallet]);
  });

  it('shows in the metrics of a replica that started later', async () => {
    const { start, run } = await scouting();
    await start([observer, scout]);
    const { creditsUsed } = (await run()).run;
    const text = await (await start([scout])).metrics.metrics();
    expect(text).toMatch(/shadowright_scout_findings\{verdict="human",source="sampled".*\} 3\n/);
    expect(text).toMatch(new RegExp(`shadowright_scout_run_credits\\{kind="used".*\\} ${creditsUsed}\n`));
  });
});

describe('by itself, the scout', () => {
  it('spends nothing', async () => {
    const { bus, start } = await scouting();
    await start([scout]);
    // A run that it had begun would refuse this budget.
    expect(await bus.ask(startScouting, { budget: 10 })).toMatchObject({ creditBudget: 10, creditsUsed: 0 });
  });

  it('runs as often as SCOUT_EVERY_DAYS says', async () => {
    const { clock, start, ended, report } = await scouting({
      env: { SCOUT_EVERY_DAYS: '7', SCOUT_BUDGET: '6' },
    });
    await start([observer, scout]);
    const { startedAt } = (await ended()).run;
    clock.advance(7 * DAY);
    await expect
      .poll(async () => (await report(0)).run.startedAt)
      .toBeGreaterThanOrEqual(startedAt + 7 * DAY);
  });
});
