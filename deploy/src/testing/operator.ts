import type { CheckAnswer } from '@shadowright/client';
import type {
  BoardView,
  NewAgent,
  PredictionView,
  ScoutReport,
  Status,
  WalletList,
} from '@shadowright/shared/api';
import { expect, vi } from 'vitest';
import type { Stack } from './stack.ts';

const PATIENTLY = { timeout: 120_000, interval: 250 };

/** Someone with the sign-in link of a running stack. */
export class Operator {
  readonly url: string;
  readonly headers: { authorization: string };
  readonly #stack: Stack;

  private constructor(stack: Stack, url: string, token: string) {
    this.#stack = stack;
    this.url = url;
    this.headers = { authorization: `Bearer ${token}` };
  }

  static async signIn(stack: Stack, through: 'proxy' | 'permits'): Promise<Operator> {
    const link = await stack.get('permits').exec('shadowright', 'link');
    return new Operator(
      stack,
      `http://${stack.get(through).address}:8787`,
      link.trim().split('#token=')[1] ?? '',
    );
  }

  async call<Answer>(method: string, path: string, body: object = {}): Promise<Answer> {
    const payload = ['POST', 'PUT'].includes(method) && { body: JSON.stringify(body) };
    const headers = {
      ...this.headers,
      ...(payload && { 'content-type': 'application/json' }),
    };
    const response = await fetch(`${this.url}/v1${path}`, { method, headers, ...payload });
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${await response.text()}`);
    return response.json() as Promise<Answer>;
  }

  async wallets(): Promise<WalletList['wallets']> {
    return (await this.call<WalletList>('GET', '/wallets')).wallets;
  }

  /** The sandbox's wallet that is due to act, once its history is judged and on Walrus. */
  async archivedWallet(): Promise<string> {
    const board = (): Promise<BoardView> => this.call('GET', '/wallets/synthetic-routine.sui/board');
    const isArchived = ({ progress, memories, walrus }: BoardView): boolean =>
      progress?.phase === 'live' && progress.decisions === memories && walrus?.stored === memories;
    return vi.waitFor(async () => {
      const view = await board();
      expect(view).toSatisfy(isArchived);
      return view.address;
    }, PATIENTLY);
  }

  /** Makes each service use each of its rights on the bus, as far as the outside can. Needs `SCOUT_WATCH=1`. */
  async useEverything(wallet: string): Promise<void> {
    const at = `/wallets/${wallet}`;
    await this.call('POST', '/scout');

    const dryRun = async (): Promise<PredictionView['dryRun']> =>
      (await this.call<PredictionView>('GET', `${at}/prediction`)).dryRun;
    await expect.poll(dryRun, PATIENTLY).toMatchObject({ outcome: 'would-succeed' });
    // Its round is not open yet, so the owner is asked first.
    const transaction = (await dryRun())?.transaction;
    const check = (): Promise<CheckAnswer> => this.call('POST', `${at}/check`, { transaction });
    const { request } = await check();
    if (request) await this.call('POST', `${at}/requests/${request}/approve`);
    const granted = await check();
    expect(granted).toMatchObject({ verdict: 'allow' });
    await this.call('POST', `${at}/grants/${granted.digest}/cancel`);
    await this.#handOverChore();

    const { memories } = await this.call<BoardView>('GET', `${at}/board`);
    expect(await this.call('POST', `${at}/restore`)).toMatchObject({ memories });
    for (const path of ['memories', 'checks', 'policy', 'export', 'requests', 'overview'])
      await this.call('GET', `${at}/${path}`);
    for (const path of ['pause', 'resume', 'renew']) await this.call('POST', `${at}/${path}`);

    const agent = await this.call<NewAgent>('POST', `${at}/agents`, { name: 'Agent' });
    await this.call('DELETE', `${at}/agents/${agent.id}`);
    await this.call('PUT', `${at}/names/${wallet}`, { name: 'Routine' });

    const permits = this.#stack.get('permits');
    await permits.exec('shadowright', 'unwatch', wallet);
    await permits.exec('shadowright', 'watch', wallet);

    await expect
      .poll(() => this.call<ScoutReport>('GET', '/scout'), PATIENTLY)
      .toMatchObject({ run: { state: 'done' } });
    expect((await this.call<Status>('GET', '/status')).setAside).toEqual([]);
  }

  async #handOverChore(): Promise<void> {
    const at = '/wallets/synthetic-busy.sui';
    const chore = await vi.waitFor(async () => {
      const { chores } = await this.call<{ chores: { id: string; state: string }[] }>('GET', `${at}/chores`);
      const licensed = chores.find(({ state }) => state === 'licensed');
      expect(licensed).toBeDefined();
      return `${at}/chores/${licensed?.id}`;
    }, PATIENTLY);
    await this.call('PUT', `${chore}/hand-over`);
    expect((await this.call<{ items: unknown[] }>('GET', `${at}/agenda`)).items).not.toEqual([]);
    await this.call('DELETE', `${chore}/hand-over`);
  }
}
