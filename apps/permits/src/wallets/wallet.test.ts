import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from '@nats-io/transport-node';
import { keyOf, readNumbered } from '@shadowright/bus';
import { DAY, foldBoard } from '@shadowright/core';
import { lessons } from '@shadowright/shared';
import {
  EmbeddedTransport,
  noNats,
  SimulatedClock,
  scratchFolder,
  startNats,
} from '@shadowright/shared/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { calls, startPermits, WALLET } from '../../../../tests/support/permits.ts';
import { snapshots } from '../streams.ts';

const EARNED = '✓✓✓✓✓✓✓✓';
const route = (name) => `/v1/wallets/${WALLET}/${name}`;

describe("a wallet's ledger", () => {
  it('tells of a licence won, revoked and regained, in order', async () => {
    const { teach, ledger } = await startPermits();
    await teach(calls(`${EARNED}✗✓✓✓`));
    await expect
      .poll(ledger)
      .toEqual(['unlocked stake', 'licensed stake', 'revoked stake miss', 'licensed stake']);
  });

  it.skipIf(noNats)('is the same with three replicas as with one', async () => {
    const nats = await startNats();
    onTestFinished(() => nats.stop());
    const env = { NATS_URL: nats.url, DATA_DIR: scratchFolder() };
    const [first] = [await startPermits({ env }), await startPermits({ env }), await startPermits({ env })];
    const subscriber = await connect({ servers: nats.url });
    onTestFinished(() => subscriber.close());
    const heard = [];
    subscriber.subscribe(`shadowright.sandbox.permit.${WALLET}.>`, {
      callback: (_, message) => heard.push(message.json().data.entry),
    });
    await subscriber.flush();
    await first.teach(calls(EARNED + '✗✓✓✓✓✓✓✓'.repeat(20)));
    const cycles = Array.from({ length: 20 }, () => ['revoked stake miss', 'licensed stake']).flat();
    await expect.poll(first.ledger).toEqual(['unlocked stake', 'licensed stake', ...cycles]);
    await expect.poll(() => heard).toEqual(Array.from({ length: 42 }, (_, index) => index + 1));
  });

  it('starts a restored wallet paused, until its owner resumes', async () => {
    const { teach, board, call, ledger } = await startPermits();
    await teach(calls('✓'), { source: 'restore' });
    expect((await board()).paused).toBe(true);
    expect((await call('POST', route('resume'))).body.paused).toBe(false);
    expect(await ledger()).toEqual(['paused restore', 'resumed']);
  });

  it('revokes everything when a lesson cannot be read', async () => {
    const transport = new EmbeddedTransport(':memory:');
    const { teach, board, ledger } = await startPermits({ transport });
    await teach(calls(EARNED));
    await transport.create(lessons, keyOf(WALLET, 9), '{"v":1,"text":"scribble"}');
    expect((await board()).broken).toMatch(/must end in a line/);
    await expect.poll(ledger).toContain('revoked stake broken-history');
  });

  it('reads on after a restart, once a lesson that could not be read can be', async () => {
    const [env, transport] = [{ DATA_DIR: scratchFolder() }, new EmbeddedTransport(':memory:')];
    const first = await startPermits({ env, transport });
    await first.teach(calls('✓'.repeat(70)));
    await first.stop();

    const get = transport.get.bind(transport);
    transport.get = async (stream, key) =>
      stream.kind === lessons.kind && key === keyOf(WALLET, 70) ? '{"v":99}' : get(stream, key);
    await transport.put(snapshots, WALLET, '');
    const older = await startPermits({ env, transport });
    expect((await older.board()).broken).toMatch(/version 99/);
    await older.stop();

    transport.get = get;
    const upgraded = await startPermits({ env, transport });
    expect(await upgraded.board()).toMatchObject({ broken: null, memories: 70 });
  });

  it('opens from a snapshot to the same board as a fold of every memory', async () => {
    const env = { DATA_DIR: scratchFolder() };
    const first = await startPermits({ env });
    await first.teach(calls('✓✓✓✓✓✓✓✓✓✓✗'.repeat(30)));
    await expect.poll(() => first.bus.get(snapshots, WALLET)).toBeDefined();
    await first.stop();
    const second = await startPermits({ env });
    const memories = await Array.fromAsync(readNumbered(second.bus, lessons, WALLET));
    expect(await second.board()).toMatchObject(foldBoard(WALLET, memories));
  });
});

it('warns a week before a licence lapses, and revives it on a renewal or a hit', async () => {
  const clock = new SimulatedClock();
  const { teach, ledger, call, stake } = await startPermits({ clock });
  const latest = async () => (await ledger()).at(-1);
  await teach(calls(EARNED, clock.now()));
  clock.advance(23 * DAY);
  await expect.poll(latest).toBe('lapsing stake');
  clock.advance(7 * DAY);
  await expect.poll(latest).toBe('lapsed stake');
  await call('POST', route('renew'));
  expect((await stake()).lapse.status).toBe('fresh');
  await expect.poll(latest).toBe('revived stake');
  clock.advance(31 * DAY);
  await expect.poll(latest).toBe('lapsed stake');
  await teach(calls('✓', clock.now()));
  await expect.poll(latest).toBe('revived stake');
});

describe('a changed policy', () => {
  it('folds the board again, and emits the events that follow', async () => {
    const { teach, ledger, call, stake } = await startPermits();
    await teach(calls(EARNED));
    await call('PUT', route('policy'), { body: { categories: { stake: { hitsNeeded: 10 } } } });
    expect(await stake()).toMatchObject({ state: 'shadowing', hitsToLicence: 2 });
    await call('DELETE', route('policy'));
    await expect
      .poll(async () => (await ledger()).slice(2))
      .toEqual(['policy', 'revoked stake policy', 'policy', 'licensed stake']);
  });

  it('is refused with the place of the fault, and changes nothing', async () => {
    const { teach, ledger, call } = await startPermits();
    await teach(calls('✓'));
    const put = async (body) => (await call('PUT', route('policy'), { body })).body.message;
    expect(await put({ categories: { stake: { windwo: 3 } } })).toMatch(/categories\.stake: .*windwo/);
    expect(await put({ defaults: { window: 3 } })).toMatch(/defaults\.hitsNeeded/);
    expect(await put({ sameRecipient: [['0x1', '0x2']] })).toMatch(/sameRecipient: the owner has not paid/);
    expect(await ledger()).toEqual([]);
  });

  it("reaches idle wallets from the operator's file after a restart", async () => {
    const DATA_DIR = scratchFolder();
    const first = await startPermits({ env: { DATA_DIR } });
    await first.teach(calls(EARNED));
    await expect.poll(first.ledger).toContain('licensed stake');
    await first.stop();
    const POLICY_FILE = join(DATA_DIR, 'policy.yaml');
    writeFileSync(POLICY_FILE, `\ufeffwallets:\r\n\r\n  ${WALLET}:\r\n    preset: strict\r\n`);
    const second = await startPermits({ env: { DATA_DIR, POLICY_FILE } });
    await expect.poll(second.ledger).toContain('revoked stake policy');
  });

  it('stops permits from starting if the file has a fault, and names it', async () => {
    const POLICY_FILE = join(scratchFolder(), 'policy.yaml');
    writeFileSync(POLICY_FILE, 'wallets:\n  0x2:\n    defaults: { window: 2 }\n');
    await expect(startPermits({ env: { POLICY_FILE } })).rejects.toThrow(
      /policy\.yaml: wallets\.0x2: .*hitsNeeded/,
    );
  });
});
