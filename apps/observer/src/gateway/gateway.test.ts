import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { DAY, type Network } from '@shadowright/core';
import { type GatewayOptions, MAINNET_FLOOR, NO_PLAN_LIMITS, startGateway } from '@shadowright/sandbox';
import type { Environment } from '@shadowright/shared';
import { SimulatedClock } from '@shadowright/shared/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { z } from 'zod';
import { readObserverSettings } from '../settings.ts';
import { OverBudgetError, TooLargeError } from '../source/errors.ts';
import type { Purpose } from '../source/purposes.ts';
import { chooseEndpoint } from './endpoint.ts';
import { Gateway } from './gateway.ts';
import { operation } from './operation.ts';

const LIST = operation(
  'query List($filter: TransactionFilter!) { transactions(filter: $filter) { nodes { digest } } }',
  z.object({ transactions: z.object({ nodes: z.array(z.unknown()) }) }),
);
const NOTHING = { transactions: { nodes: [] } };

function connect(env: Environment, network: Network = 'sandbox') {
  const settings = readObserverSettings(env);
  const [clock, stop, charged] = [new SimulatedClock(), new AbortController(), [] as Purpose[]];
  onTestFinished(() => stop.abort());
  const charge = async ({ purpose }: { purpose: Purpose }) => void charged.push(purpose);
  const client = new Gateway({
    endpoint: chooseEndpoint(network, settings),
    settings,
    clock,
    charge,
    signal: stop.signal,
  });
  const list = (purpose: Purpose = 'read') =>
    client.query(LIST, () => ({ filter: { sentAddress: '0x1', afterCheckpoint: client.bound() } }), {
      purpose,
    });
  return { client, clock, charged, list };
}

async function withSandbox(options: GatewayOptions = {}, env: Environment = {}, network?: Network) {
  const server = await startGateway({ ...options, limits: { ...NO_PLAN_LIMITS, ...options.limits } });
  onTestFinished(() => server.stop());
  return { server, ...connect({ ...server.env, ...env }, network) };
}

async function serve(listener: RequestListener) {
  const server = createServer(listener);
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/graphql`;
}

describe('choosing the endpoint', () => {
  const choose = (network: Network, env: Environment) => chooseEndpoint(network, readObserverSettings(env));

  it("is Tatum with a key, and Sui's own without", () => {
    expect(choose('mainnet', { TATUM_API_KEY: 'k' })).toMatchObject({
      url: 'https://sui-mainnet.gateway.tatum.io/graphql',
      creditsPerRequest: 2,
      floor: MAINNET_FLOOR,
    });
    expect(choose('testnet', { TATUM_API_KEY: 'k' })).toMatchObject({
      host: 'sui-testnet.gateway.tatum.io',
      floor: null,
    });
    expect(choose('mainnet', {})).toMatchObject({
      url: 'https://graphql.mainnet.sui.io/graphql',
      creditsPerRequest: 0,
    });
  });

  it.each([
    ['https://sui-mainnet.gateway.tatum.io/graphql', true],
    ['http://127.0.0.1:8790/graphql', true],
    ['http://sandbox:8790/graphql', true],
    ['http://sui-mainnet.gateway.tatum.io/graphql', false],
    ['https://sui.example/graphql', false],
    ['https://gateway.tatum.io.example/graphql', false],
    ['https://[2001:db8::1]/graphql', false],
  ])('sends the key to %s: %s', (url, isSent) => {
    expect(choose('mainnet', { TATUM_API_KEY: 'k', SUI_GRAPHQL_URL: url })).toMatchObject(
      isSent ? { url, key: 'k', creditsPerRequest: 2 } : { url, key: undefined, creditsPerRequest: 0 },
    );
  });

  it('has no public default for the sandbox', () => {
    expect(() => choose('sandbox', { TATUM_API_KEY: 'k' })).toThrow('Set SUI_GRAPHQL_URL');
  });

  it.each([
    { TATUM_API_KEY: 'secret key' },
    { SUI_GRAPHQL_URL: 'https://me:secret@127.0.0.1/graphql' },
    { SUI_GRAPHQL_URL: 'secret' },
  ])('names a bad setting without quoting it: %o', (env) => {
    expect(() => choose('mainnet', env)).toThrow(Object.keys(env)[0]);
    expect(() => choose('mainnet', env)).not.toThrow('secret');
  });
});

describe('the gateway client', () => {
  it('learns the history floor, and again when it moves', async () => {
    const { server, client, list } = await withSandbox();
    expect(await list()).toEqual(NOTHING);
    expect([client.floor, server.usage.requests]).toEqual([MAINNET_FLOOR, 2]);
    server.floor += 5000;
    expect(await list()).toEqual(NOTHING);
    expect([client.floor, client.bound(1), client.bound(server.floor + 1)]).toEqual([
      server.floor,
      server.floor,
      server.floor + 1,
    ]);
  });

  it('refuses an endpoint of another network, and says which one it is', async () => {
    const { server, list } = await withSandbox({}, {}, 'mainnet');
    await expect(list()).rejects.toThrow('Set SUI_NETWORK=sandbox');
    await expect(list()).rejects.toThrow('Set SUI_NETWORK=sandbox');
    expect(server.usage.requests).toBe(1);
  });

  it("keeps mainnet's data out of the sandbox", async () => {
    const checkpoint = { sequenceNumber: 1, timestamp: '2026-01-01T00:00:00Z', epoch: { epochId: 1 } };
    const data = { chainIdentifier: '4btiuiMPvEENsttpZC7CZ53DruC3MAgfznDbASZ7DR6S', checkpoint };
    const { list } = connect({
      SUI_GRAPHQL_URL: await serve((_, response) => response.end(JSON.stringify({ data }))),
    });
    await expect(list()).rejects.toThrow('Set SUI_NETWORK=mainnet');
  });

  it('stops for good on a wrong key, and does not repeat it', async () => {
    const { server, client, clock, list } = await withSandbox({}, { TATUM_API_KEY: 'wrong-secret' });
    await expect(list()).rejects.toThrow('refused the key');
    clock.advance(40 * DAY);
    await expect(list()).rejects.toThrow('refused the key');
    expect(server.usage.requests).toBe(1);
    expect(client.problem?.stack).not.toContain('wrong-secret');
  });

  it('strikes the key from a GraphQL error that quotes it', async () => {
    const url = await serve(({ headers }, response) =>
      response.end(JSON.stringify({ errors: [{ message: `No plan for ${headers['x-api-key']}` }] })),
    );
    await expect(connect({ SUI_GRAPHQL_URL: url, TATUM_API_KEY: 'secret' }).list()).rejects.toThrow(
      'No plan for [key]',
    );
  });

  it('does not carry the key along a redirect', async () => {
    let followed = false;
    const location = await serve((_, response) => {
      followed = true;
      response.end();
    });
    const url = await serve((_, response) => response.writeHead(307, { location }).end());
    await expect(connect({ SUI_GRAPHQL_URL: url, TATUM_API_KEY: 'secret' }).list()).rejects.toThrow(
      'Check SUI_GRAPHQL_URL',
    );
    expect(followed).toBe(false);
  });

  it.each(['outOfCredits', 'forbidden'] as const)(
    'stops for a day when credits are spent (%s)',
    async (fault) => {
      const { server, clock, list } = await withSandbox();
      server.faults.next(fault);
      await expect(list()).rejects.toThrow('credits are spent');
      await expect(list()).rejects.toThrow('credits are spent');
      expect(server.usage.requests).toBe(1);
      clock.advance(DAY);
      expect(await list()).toEqual(NOTHING);
    },
  );

  it('stops for credits that are said to be spent in plain text', async () => {
    const url = await serve((_, response) =>
      response.writeHead(403).end('You have reached your credit limit.'),
    );
    await expect(connect({ SUI_GRAPHQL_URL: url, TATUM_API_KEY: 'secret' }).list()).rejects.toThrow(
      'credits are spent',
    );
  });

  it.each(['tooFast', 'serverError', 'droppedConnection', 'timeout', 'partialError'] as const)(
    'tries again after %s, and pays for each attempt',
    async (fault) => {
      const { server, client, charged, list } = await withSandbox({ stallMs: 1 });
      await client.connect();
      server.faults.next(fault);
      expect(await list()).toEqual(NOTHING);
      expect(charged).toEqual(['hello', 'read', 'read']);
    },
  );

  it('tells of an outage until a request gets through', async () => {
    const { server, client, list } = await withSandbox();
    await client.connect();
    server.faults.next('serverError', 3);
    await expect(list('check')).rejects.toThrow('is failing');
    expect(client.problem?.message).toContain('is failing');
    await list();
    expect(client.problem).toBeUndefined();
  });

  it('never starts more requests in a second than the limit', async () => {
    const { client } = await withSandbox({}, { TATUM_REQUESTS_PER_SECOND: '10' });
    const startedAt: number[] = [];
    const context = { purpose: 'read', beforeSend: () => void startedAt.push(Date.now()) } as const;
    const filter = { sentAddress: '0x1', afterCheckpoint: MAINNET_FLOOR };
    await Promise.all(Array.from({ length: 11 }, () => client.query(LIST, { filter }, context)));
    expect(Math.max(...startedAt) - Math.min(...startedAt)).toBeGreaterThan(1000);
  });

  it('sends a check before the backfill and the scout that were waiting', async () => {
    const { client, charged, list } = await withSandbox({}, { TATUM_REQUESTS_PER_SECOND: '10' });
    await client.connect();
    await Promise.all((['backfill', 'scout', 'backfill', 'check'] as const).map(list));
    expect(charged.slice(-2)).toEqual(['backfill', 'scout']);
  });

  it('sends nothing that is too large, or that the caller cannot pay for', async () => {
    const { server, client } = await withSandbox();
    const filter = { sentAddress: '0'.repeat(5000) };
    await expect(client.query(LIST, { filter }, { purpose: 'read' })).rejects.toThrow(TooLargeError);
    const beforeSend = () => Promise.reject(new OverBudgetError('No more.'));
    await expect(client.query(LIST, {}, { purpose: 'scout', beforeSend })).rejects.toThrow('No more.');
    expect(server.usage.requests).toBe(1);
  });
});
