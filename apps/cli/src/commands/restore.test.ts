import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { keyOf, readNumbered } from '@shadowright/bus';
import { DAY, HOUR } from '@shadowright/core';
import { addressOf, anAction, memoriesOf } from '@shadowright/core/testing';
import { FAST_RELAYER, NO_PLAN_LIMITS, sitting, startGateway, startRelayer } from '@shadowright/sandbox';
import { lessons } from '@shadowright/shared';
import { runForTest, scratchFolder } from '@shadowright/shared/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { licenceOf } from '../../../../tests/support/licence.ts';
import { apiOf } from '../../../../tests/support/permits.ts';
import { runCli } from '../../../../tests/support/processes.ts';
import { CHORE, LOOP } from '../../../../tests/support/world.ts';
import { verifyOnChain } from './verify-chain.ts';

const MEMORIES = 36;

/** A sandbox with one wallet of regular habits, and an instance that has all of it on Walrus. */
async function start() {
  const gateway = await startGateway({ limits: NO_PLAN_LIMITS });
  const relayer = await startRelayer({ ...FAST_RELAYER, delays: { writeMs: 50 } });
  onTestFinished(() => Promise.all([gateway.stop(), relayer.stop()]));
  const { address } = gateway.chain.wallet('owner');
  const days = Array.from(
    { length: MEMORIES / CHORE.length },
    (_, day) => Date.now() - (13 - day) * DAY - HOUR,
  );
  gateway.chain.script(
    address,
    days.flatMap((at) => sitting(at, CHORE)),
  );

  const instance = async (extra) => {
    const env = { ...gateway.env, POLL_IDLE_MS: '200', DATA_DIR: scratchFolder(), ...extra };
    const running = await runForTest(LOOP, { env });
    const call = apiOf(running);
    const board = async () => (await call('GET', `/v1/wallets/${address}/board`)).body;
    const cli = (...args) => runCli(args, { ...env, SHADOWRIGHT_URL: running.url });
    return { ...running, call, board, cli };
  };
  const first = await instance({ ...relayer.env, WATCH: address });
  await expect.poll(first.board).toMatchObject({ memories: MEMORIES, walrus: { stored: MEMORIES } });
  const { hits, licences } = await first.board();
  const earned = { memories: MEMORIES, hits, licences: licences.map(({ lapse: _, ...licence }) => licence) };
  expect(licences.map(({ state }) => state)).toContain('licensed');
  return { gateway, relayer, address, instance, first, earned };
}

describe('shadowright restore', () => {
  it('rebuilds the board through an instance, without one, and after the bus is wiped', async () => {
    const { gateway, relayer, address, instance, first, earned } = await start();
    const through = await first.call('POST', `/v1/wallets/${address}/restore`);
    expect(through.body).toMatchObject({ ...earned, identical: true, pending: 0, points: 2 });
    await first.stop();
    expect(JSON.parse((await first.cli('restore', address, '--json')).stdout)).toMatchObject(earned);

    gateway.chain.act(address, CHORE[0]);
    const second = await instance({ ...relayer.env, WATCH: `${address}=Mine` });
    const carriedOn = {
      memories: MEMORIES + 1,
      paused: true,
      name: 'Mine',
      walrus: { stored: MEMORIES + 1 },
    };
    await expect.poll(second.board).toMatchObject(carriedOn);
    const restore = () => second.call('POST', `/v1/wallets/${address}/restore`);
    expect((await restore()).body).toMatchObject({ memories: MEMORIES + 1, identical: true });

    relayer.vault.remove(relayer.vault.memories().find(({ text }) => text.includes('"seq":9,')).id);
    relayer.faults.writesPaused = true;
    expect((await restore()).status).toBe(409);
    expect(await second.cli('restore', address)).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining('Memory 9 is missing.'),
    });
  });
});

describe('portable licences', () => {
  it('are exported, verified offline and on chain, imported, and replayed under another predictor', async () => {
    const { gateway, address, instance, first, earned } = await start();
    const file = join(scratchFolder(), 'licence.json');
    const { publicKey } = JSON.parse((await first.cli('export', address, '--out', file, '--json')).stdout);
    writeFileSync(file, `\uFEFF${readFileSync(file, 'utf8').replaceAll('\n', '\r\n')}`);
    const verified = await first.cli('verify', file, '--trust', publicKey, '--chain', '--json');
    expect(JSON.parse(verified.stdout)).toMatchObject({ ...earned, trusted: true, checkedOnChain: true });

    const heir = await instance();
    const licence = JSON.parse(readFileSync(file, 'utf8').slice(1));
    const importInto = ({ call }, trust = publicKey) =>
      call('POST', '/v1/imports', { body: { licence, trust } });
    expect(JSON.stringify((await importInto(heir, 'someone-else')).body)).toContain('not by the key');
    expect((await importInto(first)).status).toBe(409);
    expect(await heir.cli('import', file, '--trust', publicKey)).toMatchObject({ code: 0 });
    expect(await heir.board()).toMatchObject({ ...earned, paused: true });

    const rival = await instance({ PREDICTOR: 'heuristic-v1' });
    const fromScratch = await instance({ PREDICTOR: 'heuristic-v1', WATCH: address });
    expect((await importInto(rival)).body).toMatchObject({ replayed: true });
    await expect.poll(fromScratch.board).toMatchObject({ memories: MEMORIES });
    const { hits, licences } = await fromScratch.board();
    await expect
      .poll(rival.board)
      .toMatchObject({ memories: MEMORIES, predictor: 'heuristic-v1', paused: true, hits });
    expect((await rival.board()).licences.map(({ state }) => state)).toEqual(
      licences.map(({ state }) => state),
    );

    gateway.chain.act(address, CHORE[0]);
    await expect.poll(heir.board).toMatchObject({ memories: MEMORIES + 1, broken: null });
  });

  it('fail --chain with a decision left out, cut off, made up or embellished', async () => {
    const gateway = await startGateway({ limits: NO_PLAN_LIMITS });
    onTestFinished(() => gateway.stop());
    const { address: wallet } = gateway.chain.wallet('owner');
    gateway.chain.script(wallet, sitting(Date.now() - HOUR, CHORE));
    const { bus } = await runForTest(LOOP, { env: { ...gateway.env, WATCH: wallet } });
    const judged = () => Array.fromAsync(readNumbered(bus, lessons, wallet));
    await expect.poll(judged).toHaveLength(3);
    const [first, second, third] = await judged();
    const check = (...memories) =>
      verifyOnChain(gateway.env, { network: 'sandbox', wallet, count: memories.length, memories });

    await check(first, second, third);
    await expect(check(first, second)).rejects.toThrow(
      `later decisions exist, beginning with transaction ${third.digest}`,
    );
    await expect(check(first, { ...third, seq: 2 })).rejects.toThrow(
      `Transaction ${second.digest} belongs before memory 2.`,
    );
    await expect(check(second, first)).rejects.toThrow('does not list decision 1 in its place');
    await expect(check(...memoriesOf(wallet, [{ action: first.action }]))).rejects.toThrow('is unknown');
    const footprint = { ...first.footprint, sharedObjects: [wallet] };
    await expect(check({ ...first, footprint })).rejects.toThrow('touched other');
  });

  it("keep an agent's acts apart when replayed", async () => {
    const address = addressOf('owner');
    const action = anAction('stake');
    const memories = memoriesOf(address, [{ action }, { action, byAgent: true }]);
    const licence = licenceOf(memories);
    const heir = await runForTest(LOOP.slice(1));
    await apiOf(heir)('POST', '/v1/imports', { body: { licence, trust: licence.publicKey } });
    await expect.poll(() => heir.bus.get(lessons, keyOf(address, 2))).toMatchObject({ byAgent: true });
  });
});
