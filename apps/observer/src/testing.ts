import { type Bus, keyOf, readNumbered, type Transport } from '@shadowright/bus';
import { type Decision, NO_PREDICTION, sealPrediction } from '@shadowright/core';
import { TEST_KEYS } from '@shadowright/core/testing';
import { type Gateway, type GatewayOptions, NO_PLAN_LIMITS, startGateway } from '@shadowright/sandbox';
import {
  type Clock,
  CREDITS_KEY,
  type Credits,
  credits,
  decisions,
  type Environment,
  origins,
  type Progress,
  progress,
  type Running,
  seals,
  startWatching,
  systemClock,
} from '@shadowright/shared';
import { EmbeddedTransport, runForTest } from '@shadowright/shared/testing';
import { expect, onTestFinished } from 'vitest';
import { observer } from './main.ts';

/** Tests of the stream switch it on. */
const QUICK = { SUI_GRPC_URL: 'off', POLL_IDLE_MS: '40', POLL_BURST_MS: '20' };

const A_SEAL = sealPrediction(
  {
    network: 'sandbox',
    wallet: `0x${'0'.repeat(64)}`,
    seq: 1,
    previous: null,
    predictor: { name: 'test', version: '1' },
  },
  { prediction: NO_PREDICTION, salt: 'salt', sealedAt: 0 },
  TEST_KEYS,
);

export interface StageOptions extends GatewayOptions {
  clock?: Clock;
  env?: Environment;
  transport?: Transport;
}

/** A sandbox gateway and a bus to start observers on, with a stand-in for the predictor and the judge. */
export class Stage {
  readonly gateway: Gateway;
  readonly bus: Bus;
  /** Each request that the gateway let through. */
  readonly requests: { name: string; variables: Record<string, unknown>; bytes: number }[] = [];
  /** Wallets for which nothing is sealed unless a test does it. */
  readonly unsealed = new Set<string>();
  readonly #options: StageOptions;

  static async open(options: StageOptions = {}): Promise<Stage> {
    const { transport = new EmbeddedTransport(':memory:'), clock = systemClock } = options;
    const gateway = await startGateway({ ...options, limits: { ...NO_PLAN_LIMITS, ...options.limits } });
    onTestFinished(() => gateway.stop());
    const { bus } = await runForTest([], { transport });
    return new Stage(gateway, bus, { ...options, transport, clock });
  }

  private constructor(gateway: Gateway, bus: Bus, options: StageOptions) {
    this.gateway = gateway;
    this.bus = bus;
    this.#options = options;
    gateway.onRequest = (body) => {
      const { query, variables } = JSON.parse(body);
      this.requests.push({ name: /^query (\w+)/.exec(query)?.[1] ?? '', variables, bytes: body.length });
    };
    const sealAfter = async (wallet: string, seq: number): Promise<void> => {
      if (!this.unsealed.has(wallet)) await this.seal(wallet, seq + 1);
    };
    bus.consume(origins, 'first-seals', ({ wallet, inherited }) => sealAfter(wallet, inherited));
    bus.consume(decisions, 'next-seals', ({ wallet, seq }) => sealAfter(wallet, seq));
  }

  startObserver(env: Environment = {}, { clock = this.#options.clock } = {}): Promise<Running> {
    const { transport } = this.#options;
    return runForTest([observer], {
      clock,
      transport,
      env: { ...this.gateway.env, ...QUICK, ...this.#options.env, ...env },
    });
  }

  async seal(wallet: string, seq: number): Promise<void> {
    await this.bus.create(seals, keyOf(wallet, seq), { ...A_SEAL, wallet, seq });
  }

  async watch(...wallets: string[]): Promise<void> {
    await Promise.all(wallets.map((wallet) => startWatching(this.bus, wallet, 0)));
  }

  /** Waits until the wallet's progress note says this. */
  async reaches(wallet: string, expected: Partial<Progress>): Promise<void> {
    await expect.poll(() => this.bus.get(progress, wallet)).toMatchObject(expected);
  }

  /** Waits for this many more polls, which is how a test sees that nothing else happens. */
  async polls(count: number): Promise<void> {
    const goal = this.sent('Poll') + count;
    await expect.poll(() => this.sent('Poll')).toBeGreaterThanOrEqual(goal);
  }

  sent(name: string): number {
    return this.requests.filter((request) => request.name === name).length;
  }

  credits(): Promise<Credits | undefined> {
    return this.bus.get(credits, CREDITS_KEY);
  }

  decisionsOf(wallet: string): Promise<Decision[]> {
    return Array.fromAsync(readNumbered(this.bus, decisions, wallet));
  }

  /** What the wallet has sent, in chain order. */
  digestsOnChain(wallet: string): string[] {
    const history = this.gateway.chain.ledger.histories.get(wallet);
    return Array.from({ length: history?.length ?? 0 }, (_, index) => history?.node(index).digest ?? '');
  }
}
