import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { sendForJson } from '@shadowright/client/http';
import { type Chain, ONE_SUI, RECIPIENTS } from '@shadowright/sandbox';
import type { BoardView, ChoreAnswer, ChoreList, NewAgent } from '@shadowright/shared/api';
import { runAgent } from './agent-process.ts';

const WAIT_MS = 250;

export interface DemoSetup {
  url: string;
  /** The operator's. */
  token: string;
  chain: Chain;
  /** The busy person's address. */
  wallet: string;
  /** The agent's own folder. */
  folder: string;
  signal: AbortSignal;
}

/**
 * Runs an agent for the demo's busy person. The first time, it also takes that owner's part: it gives the agent a token
 * and gas, names two recipients, and hands over the weekly purchase. The rent is left for the newcomer to hand over.
 */
export async function runDemoAgent(demo: DemoSetup): Promise<void> {
  const { url, folder, signal } = demo;
  const place = ['--url', url, '--data', folder];
  await untilJudged(demo);
  if (!existsSync(join(folder, 'pairing.json'))) {
    const { token } = await call<NewAgent>(demo, 'POST', 'agents', { name: 'Demo agent' });
    await Array.fromAsync(runAgent(['pair', ...place], signal, token));
    await call(demo, 'PUT', `names/${RECIPIENTS.landlord}`, { name: 'Landlord' });
    await call(demo, 'PUT', `names/${RECIPIENTS.savings}`, { name: 'Savings' });
  }
  for await (const { event, address } of runAgent(['run', ...place], signal)) {
    if (event === 'started' && address) await handOverPurchase(demo, address);
  }
}

async function handOverPurchase(demo: DemoSetup, spender: string): Promise<void> {
  const { chain, wallet } = demo;
  if (chain.purse(spender).balance() === 0n) chain.act(wallet, { do: 'send', to: spender, amount: ONE_SUI });
  const { chores } = await call<ChoreList>(demo, 'GET', 'chores');
  const purchase = chores.find(
    ({ status, steps }) => status === 'owner' && steps[0]?.action.category === 'swap',
  );
  if (!purchase) return;
  const { allowance } = await call<ChoreAnswer>(demo, 'PUT', `chores/${purchase.id}/hand-over`, { spender });
  if (allowance) chain.execute(allowance.transaction);
}

async function untilJudged(demo: DemoSetup): Promise<void> {
  for (;;) {
    const board = await call<BoardView>(demo, 'GET', 'board').catch(() => undefined);
    if (board?.progress?.phase === 'live' && board.memories >= board.progress.decisions) return;
    await sleep(board ? WAIT_MS : 4 * WAIT_MS, undefined, { signal: demo.signal });
  }
}

function call<Answer>(
  { url, token, wallet, signal }: DemoSetup,
  method: string,
  route: string,
  json?: object,
): Promise<Answer> {
  return sendForJson(`${url}/v1/wallets/${wallet}/${route}`, { method, token, json, signal });
}
