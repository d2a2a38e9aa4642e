import { shortId } from '@shadowright/core';
import type { Clock } from '@shadowright/shared';
import type { Chain } from './chain/chain.ts';
import type { SyntheticWallet } from './chain/wallet.ts';
import { type DemoOptions, openDemoChain } from './demo-chain.ts';
import { type Gateway, type GatewayOptions, startGateway } from './gateway/gateway.ts';
import { NO_PLAN_LIMITS } from './gateway/limits.ts';
import { FAST_RELAYER, type Relayer, type RelayerOptions, startRelayer } from './relayer/index.ts';
import type { Sender } from './wallets/population.ts';

/** A month of the demo's polling, which is thirty times as frequent as the default, with room to spare. */
const DEMO_CREDITS = 20_000_000;

export interface SandboxOptions extends DemoOptions, Omit<GatewayOptions, 'chain'> {
  clock?: Clock;
  /** Changes to the relayer, which is fast by default. It takes the port after the gateway's. */
  relayer?: RelayerOptions;
}

export interface Sandbox {
  /** Every variable that points the services at it. */
  env: Record<string, string>;
  gateway: Gateway;
  relayer: Relayer;
  chain: Chain;
  /** Those that `WATCH` names: the demo wallets, or the senders of the given transactions. */
  wallets: SyntheticWallet[];
  population: Sender[];
  stop(): Promise<void>;
}

/** Starts the gateway and the relayer, with the demo's wallets, and limits and delays that keep a demo moving. */
export async function startSandbox(options: SandboxOptions = {}): Promise<Sandbox> {
  const { host, port, clock, dataDir, seed, transactions } = options;
  await using parts = new AsyncDisposableStack();
  const demo = transactions ? undefined : parts.adopt(openDemoChain(options), ({ close }) => close());
  const limits = { ...NO_PLAN_LIMITS, ...(demo && { credits: DEMO_CREDITS }), ...options.limits };
  const gateway = parts.adopt(await startGateway({ ...options, limits, chain: demo?.chain }), halt);
  const place = { host, port: port && port + 1, clock, dataDir, seed };
  const relayer = parts.adopt(await startRelayer({ ...FAST_RELAYER, ...place, ...options.relayer }), halt);

  const { chain } = gateway;
  const wallets =
    demo?.wallets ??
    [...chain.ledger.histories.keys()].map((address) => ({
      address,
      name: `From a file ${shortId(address)}`,
    }));
  const env = {
    ...gateway.env,
    ...relayer.env,
    POLL_IDLE_MS: '1000',
    POLL_BURST_MS: '500',
    WATCH: wallets.map(({ address, name }) => `${address}=${name}`).join(','),
  };
  const running = parts.move();
  const stop = (): Promise<void> => running.disposeAsync();
  return { env, gateway, relayer, chain, wallets, population: demo?.population ?? [], stop };
}

function halt(server: Gateway | Relayer): Promise<void> {
  return server.stop();
}
