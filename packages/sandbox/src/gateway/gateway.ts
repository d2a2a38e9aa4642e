import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError, messageOf } from '@shadowright/core';
import type { Clock } from '@shadowright/shared';
import { type FastifyReply, type FastifyRequest, fastify } from 'fastify';
import { Chain } from '../chain/chain.ts';
import { MAINNET_FLOOR } from '../chain/checkpoints.ts';
import { transactionNodeSchema } from '../chain/node.ts';
import { answer, TIMED_OUT } from './answer.ts';
import { type FaultRates, Faults } from './faults.ts';
import { FREE_PLAN, type Limits } from './limits.ts';
import { Plan, type Usage } from './plan.ts';
import { PUBLIC_PATH, servePublicly } from './public-node.ts';
import type { Conditions } from './request.ts';

/** It guards nothing: the sandbox holds only made-up data. */
const SANDBOX_KEY = 'sandbox-tatum-key';
const USAGE_PRICE = 1;

export interface GatewayOptions extends Pick<Conditions, 'olderServer' | 'keptDays'> {
  host?: string;
  /** The checkpoint stream takes the second port after it. */
  port?: number;
  /** By default, a new one without wallets. */
  chain?: Chain;
  /** For that new chain. The rate limit and the credits go by the chain's clock. */
  clock?: Pick<Clock, 'now'>;
  /** Sui GraphQL transactions to serve as they are. */
  transactions?: readonly unknown[];
  /** `null` asks for no key, as Sui's public endpoint does. */
  apiKey?: string | null;
  /** Changes to Tatum's free plan. */
  limits?: Partial<Limits>;
  /** By default mainnet's, or 0 when `transactions` are given. */
  floor?: number;
  faults?: FaultRates;
  seed?: number;
  /** Added to every answer, in real time. */
  latencyMs?: number;
  /** How long the `timeout` fault holds a request before it says so, in real time. */
  stallMs?: number;
  /** Strangers' transactions, for the checkpoint stream to carry. */
  otherTransactionsPerSecond?: number;
}

/** `limits`, `faults`, `floor`, `latencyMs` and `stallMs` may be changed while it runs. */
export interface Gateway extends Conditions {
  /** The GraphQL endpoint. */
  url: string;
  /** The same chain as a public node serves it, to wallets and agents: with no key, plan or faults. */
  publicUrl: string;
  usageUrl: string;
  /** The variables that point the observer at it, and tell it the plan. */
  env: Record<string, string>;
  apiKey: string | null;
  chain: Chain;
  usage: Usage;
  latencyMs: number;
  stallMs: number;
  otherTransactionsPerSecond: number;
  /** Hears the read mask of each subscription to checkpoints. */
  onSubscribe?: (paths: string[]) => void;
  /** Hears the body of each GraphQL request that the plan lets through. */
  onRequest?: (body: string) => void;
  stop(): Promise<void>;
}

/** Starts a stand-in for Tatum's Sui GraphQL gateway. */
export async function startGateway(options: GatewayOptions = {}): Promise<Gateway> {
  const { host = '127.0.0.1', port = 0, apiKey = SANDBOX_KEY, chain = new Chain(options) } = options;
  chain.load((options.transactions ?? []).map((json) => transactionNodeSchema.parse(json)));
  const http = fastify({ forceCloseConnections: true });
  const account = {
    apiKey,
    limits: { ...FREE_PLAN, ...options.limits },
    faults: new Faults(options.seed ?? 1, options.faults),
  };
  const plan = new Plan(account);
  const gateway: Gateway = Object.assign(account, {
    url: '',
    publicUrl: '',
    usageUrl: '',
    env: {},
    chain,
    usage: plan.usage,
    floor: options.floor ?? (options.transactions ? 0 : MAINNET_FLOOR),
    olderServer: options.olderServer,
    keptDays: options.keptDays,
    latencyMs: options.latencyMs ?? 0,
    stallMs: options.stallMs ?? 1000,
    otherTransactionsPerSecond: options.otherTransactionsPerSecond ?? 0,
    async stop() {
      node.stop();
      await http.close();
    },
  });

  const wait = (ms: number): Promise<void> => sleep(ms, undefined, { ref: false });
  const charge = (price: () => number) => async (request: FastifyRequest, reply: FastifyReply) => {
    if (gateway.faults.strikes('firewall'))
      return reply.code(403).type('text/html').send('<h1>Access denied</h1>');
    const refusal = plan.admit(request.headers['x-api-key']?.toString(), price(), chain.clock.now());
    if (gateway.latencyMs > 0) await wait(gateway.latencyMs);
    if (refusal?.statusCode === 429) reply.header('retry-after', 1);
    return refusal && reply.code(refusal.statusCode).send(refusal);
  };

  // The size limit is on the bytes as sent.
  http.removeAllContentTypeParsers();
  http.addContentTypeParser('application/json', { parseAs: 'string' }, (_, text, done) => done(null, text));
  http.get('/healthz', async () => ({ status: 'ok' }));
  http.get('/v3/tatum/usage', { onRequest: charge(() => USAGE_PRICE) }, async () =>
    plan.lastMonth(chain.clock.now()),
  );
  http.get('/v3/tatum/version', { onRequest: charge(() => USAGE_PRICE) }, async () =>
    plan.summary(chain.clock.now()),
  );
  http.post<{ Body: string }>(
    '/graphql',
    { onRequest: charge(() => gateway.limits.creditsPerRequest) },
    async (request, reply) => {
      gateway.onRequest?.(request.body);
      if (gateway.faults.strikes('droppedConnection')) return void reply.hijack().raw.destroy();
      if (!gateway.faults.strikes('timeout')) return answer(request.body, chain, gateway);
      await wait(gateway.stallMs);
      return TIMED_OUT;
    },
  );

  servePublicly(http, chain);

  await http.listen({ host, port }).catch((error) => {
    throw new InputError(`The sandbox gateway cannot listen on port ${port} (${messageOf(error)}).`);
  });
  const chargeMinute = (key: string): string | undefined =>
    plan.admit(key, gateway.limits.creditsPerStreamMinute, chain.clock.now())?.message;
  // gRPC takes a while to load, which those who only use the chain should not wait for.
  const { startNode } = await import('../stream/node.ts');
  const nodePort = port && port + 2;
  const node = await startNode(`${bracketed(host)}:${nodePort}`, {
    chain,
    conditions: gateway,
    chargeMinute,
  }).catch(async (error) => {
    await http.close();
    throw new InputError(
      `The sandbox's checkpoint stream cannot listen on port ${nodePort} (${messageOf(error)}).`,
    );
  });
  const origin = originOf(host, (http.server.address() as AddressInfo).port);
  const env = {
    SUI_NETWORK: 'sandbox',
    SUI_GRAPHQL_URL: `${origin}/graphql`,
    SUI_PUBLIC_GRAPHQL_URL: origin + PUBLIC_PATH,
    SUI_GRPC_URL: originOf(host, node.port),
    TATUM_API_KEY: apiKey ?? '',
    TATUM_REQUESTS_PER_SECOND: String(account.limits.requestsPerSecond),
    TATUM_MONTHLY_CREDITS: String(account.limits.credits),
    TATUM_CREDITS_PER_REQUEST: String(account.limits.creditsPerRequest),
  };
  return Object.assign(gateway, {
    env,
    url: env.SUI_GRAPHQL_URL,
    publicUrl: env.SUI_PUBLIC_GRAPHQL_URL,
    usageUrl: `${origin}/v3/tatum/usage`,
  });
}

function originOf(host: string, port: number): string {
  if (host === '0.0.0.0' || host === '::') return `http://127.0.0.1:${port}`;
  return `http://${bracketed(host)}:${port}`;
}

function bracketed(host: string): string {
  return host.includes(':') ? `[${host}]` : host;
}
