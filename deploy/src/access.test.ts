import { globSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { jetstream, jetstreamManager } from '@nats-io/jetstream';
import { connect } from '@nats-io/transport-node';
import { connectNats } from '@shadowright/bus/nats';
import * as shared from '@shadowright/shared';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { inRoot } from './root.ts';
import { resolveCompose } from './testing/compose.ts';
import { cannotRunStack, Stack } from './testing/stack.ts';

const EXPORTS = new Map(Object.entries(shared));
const REFUSED = /permissions violation/i;

it.each(shared.SERVICE_NAMES)('the access table names every message that %s imports', (name) => {
  const rights = Object.values(shared.readYamlFile(inRoot('deploy/nats/access.yaml')).services[name]).flat();
  const sources = globSync(inRoot('apps', name, 'src/**/*.ts')).filter(
    (file) => !/\btest(ing)?\b/.test(file.slice(inRoot().length)),
  );
  const imports = sources.flatMap(
    (file) => readFileSync(file, 'utf8').match(/[^{}]+(?=} from '@shadowright\/shared')/g) ?? [],
  );
  const used = imports
    .join()
    .split(',')
    .map((word) => EXPORTS.get(word.trim()))
    .filter((value) => value?.keeps || value?.timeoutMs);
  expect(used).not.toEqual([]);
  const granted = rights.map((right) => `${right}`.split('.')[0]);
  expect(used.map((value) => value.kind ?? value.name).filter((word) => !granted.includes(word))).toEqual([]);
});

describe.skipIf(cannotRunStack())('NATS as compose sets it up', () => {
  let stack;
  beforeAll(async () => {
    stack = new Stack(resolveCompose());
    await stack.up('streams');
  });
  afterAll(() => stack.down());

  const keyOf = (holder, name) => readFileSync(stack.get(holder).path(`/run/keys/${name}`), 'utf8');
  const servers = () => `${stack.get('nats').address}:4222`;

  async function as(user) {
    const connection = await connect({
      servers: servers(),
      user,
      pass: keyOf(user, 'nats-password'),
      inboxPrefix: `_INBOX_${user}`,
    });
    onTestFinished(() => connection.close());
    return connection;
  }
  const lookUp = async (user, kind, key) =>
    (await jetstreamManager(await as(user), { checkAPI: false })).streams.getMessage(
      `shadowright-sandbox-${kind}`,
      {
        last_by_subj: `shadowright.sandbox.${kind}.${key}`,
      },
    );
  const hear = async (user, subject) => Array.fromAsync((await as(user)).subscribe(subject));

  it('admits nobody without a password', async () => {
    await expect(connect({ servers: servers() })).rejects.toThrow(/authorization/i);
    await expect(
      connect({ servers: servers(), user: 'judge', pass: keyOf('predictor', 'nats-password') }),
    ).rejects.toThrow(/authorization/i);
  });

  it('lets the judge read a decision, and not the predictor', async () => {
    await jetstream(await as('observer')).publish('shadowright.sandbox.decision.0x1.1', 'the truth');
    expect((await lookUp('judge', 'decision', '0x1.1')).string()).toBe('the truth');
    await expect(lookUp('predictor', 'decision', '0x1.1')).rejects.toThrow(REFUSED);
    await expect(hear('predictor', 'shadowright.sandbox.decision.>')).rejects.toThrow(REFUSED);
    await expect(hear('predictor', '_INBOX_judge.>')).rejects.toThrow(REFUSED);
  });

  it.each([
    '$JS.API.CONSUMER.CREATE.shadowright-sandbox-decision.mine',
    '$JS.API.CONSUMER.MSG.NEXT.shadowright-sandbox-decision.judge-decisions',
    '$JS.API.STREAM.INFO.shadowright-sandbox-decision',
    '$JS.API.STREAM.LIST',
    '$JS.API.STREAM.MSG.GET.shadowright-sandbox-progress',
    '$JS.API.STREAM.MSG.GET.shadowright-sandbox-aside',
    '$JS.API.CONSUMER.CREATE.shadowright-sandbox-aside.mine.shadowright.sandbox.aside.>',
    'shadowright.sandbox.ask.catch-up',
    'shadowright.sandbox.lesson.0x1.1',
  ])('refuses the predictor %s', async (subject) => {
    await expect((await as('predictor')).request(subject, '{}')).rejects.toThrow(REFUSED);
  });

  it.each(shared.SERVICE_NAMES)('does not let %s create, change or delete a stream', async (user) => {
    const connection = await as(user);
    for (const call of [
      'CREATE.copy',
      ...['UPDATE', 'DELETE', 'SNAPSHOT', ...(user === 'permits' ? [] : ['PURGE'])].map(
        (verb) => `${verb}.shadowright-sandbox-lesson`,
      ),
    ]) {
      await expect(connection.request(`$JS.API.STREAM.${call}`, '{}')).rejects.toThrow(REFUSED);
    }
  });

  it('tells a service at once that a write is beyond its rights', async () => {
    const password = keyOf('predictor', 'nats-password');
    const transport = await connectNats({ url: servers(), user: 'predictor', password, network: 'sandbox' });
    onTestFinished(() => transport.close());
    await expect(transport.create(shared.lessons, '0x1.1', '{}')).rejects.toThrow(REFUSED);
  });

  it('lets permits purge a wallet', async () => {
    await jetstream(await as('observer')).publish('shadowright.sandbox.decision.0x2.1', 'the truth');
    const password = keyOf('permits', 'nats-password');
    const transport = await connectNats({ url: servers(), user: 'permits', password, network: 'sandbox' });
    onTestFinished(() => transport.close());
    await transport.purge('0x2');
    expect(await lookUp('judge', 'decision', '0x2.1')).toBeNull();
  });

  it.each([
    ['$JS.ACK.shadowright-sandbox-KIND.c.1.1.1.1.0'],
    ['$JS.ACK._.hash.shadowright-sandbox-KIND.c.1.1.1.1.0'],
  ])("lets the predictor acknowledge its own streams' messages at %s, and no others", async (subject) => {
    const acknowledge = async (kind) =>
      (await as('predictor')).request(subject.replace('KIND', kind), '+ACK');
    await expect(acknowledge('lesson')).rejects.toThrow(/no responders/);
    await expect(acknowledge('decision')).rejects.toThrow(REFUSED);
  });

  it('tells a subscriber the permit events that were stored, and not the drafts that lost', async () => {
    const subscriber = await as('subscriber');
    const heard = subscriber.subscribe('shadowright.sandbox.permit.0x1.>', { max: 2 });
    await subscriber.flush();
    const permits = jetstream(await as('permits'));
    const create = (entry, body) =>
      permits.publish(`shadowright.sandbox.ledger.0x1.${entry}`, body, {
        expect: { lastSubjectSequence: 0 },
      });
    await create(1, 'revoked');
    await expect(create(1, 'licensed')).rejects.toThrow(/wrong last sequence/);
    await create(2, 'paused');
    expect(await Array.fromAsync(heard, (message) => `${message.subject} ${message.string()}`)).toEqual([
      'shadowright.sandbox.permit.0x1.1 revoked',
      'shadowright.sandbox.permit.0x1.2 paused',
    ]);
  });

  it('lets a subscriber hear nothing else, and publish nothing', async () => {
    await expect(hear('subscriber', 'shadowright.sandbox.seal.>')).rejects.toThrow(REFUSED);
    const subscriber = await as('subscriber');
    subscriber.publish('shadowright.sandbox.permit.0x1.3', 'licensed');
    await expect.poll(() => stack.refusals().at(-1)).toMatch(/Publish Violation.*permit\.0x1\.3/);
  });

  it('gives each service its own secrets, and keeps them at the next start', async () => {
    const filesOf = (holder) => readdirSync(stack.get(holder).path('/run/keys/'));
    expect(filesOf('observer')).toEqual(['forget-secret', 'nats-password']);
    expect(filesOf('predictor')).toEqual(['forget-secret', 'nats-password', 'seal-secret', 'seal-signing']);
    expect(keyOf('predictor', 'seal-secret')).toBe(keyOf('judge', 'seal-secret'));

    const token = keyOf('permits', 'owner-token');
    stack.get('secrets').start();
    await stack.up('secrets');
    expect(keyOf('permits', 'owner-token')).toBe(token);
    expect(stack.get('secrets').output).not.toContain(token);
  });

  it.each([
    ['services: { judge: { reads: [decisions] } }', '"decisions" is no kind of message'],
    ['services: { judge: { raeds: [] } }', 'raeds'],
    ['services: { judge: {} }\nsubscribers: [judge]', 'used twice'],
    ['services: {}\nsubscribers: [../up]', 'lower-case letters'],
  ])('names the fault in the table %j', async (table, fault) => {
    const secrets = stack.get('secrets');
    writeFileSync(secrets.path('/tmp/table.yaml'), table);
    await expect(secrets.exec('shadowright', 'secrets', '/tmp/table.yaml', '/tmp/out')).rejects.toThrow(
      fault,
    );
  });
});
