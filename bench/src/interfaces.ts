import { NO_PLAN_LIMITS, RECIPIENTS, startGateway } from '@shadowright/sandbox';
import { runCli } from '../../tests/support/processes.ts';
import { addOwner, OWNER_SIZES, type Owner } from './owners.ts';
import { Rig } from './rig.ts';
import { atMost, medianTime, p99s, type Row } from './row.ts';

const POLLED = ['agenda', 'chores', 'requests', 'board'];
const READS = ['overview', 'prediction', 'memories', 'checks', 'allowances', 'agents', 'names', 'policy'];

type Use = (owner: Owner) => Promise<unknown>;

/** The routes and commands about one wallet, for a small owner and a large one, with all the services behind them. */
export async function* measureInterfaces(): AsyncGenerator<Row> {
  await using rig = await Rig.open();
  const gateway = rig.stack.adopt(await startGateway({ limits: NO_PLAN_LIMITS, floor: 0 }), (open) =>
    open.stop(),
  );
  await rig.serve(['observer', 'predictor', 'judge', 'permits'], {
    ...gateway.env,
    CHECKS_PER_MINUTE: '1000000',
    REQUESTS_PER_MINUTE: '10000000',
  });
  const small = await addOwner(rig, gateway.chain, 'small', OWNER_SIZES.small);
  const large = await addOwner(rig, gateway.chain, 'large', OWNER_SIZES.large);

  for (const [size, { wallet }] of Object.entries({ small, large })) {
    const paths = ['/healthz', ...POLLED.map((route) => `/v1/wallets/${wallet}/${route}`)];
    const [health = 0, ...times] = await p99s(paths.map((path) => () => rig.call('GET', path)));
    for (const [index, route] of POLLED.entries())
      yield atMost(
        10,
        '/healthz',
        `${route} route, ${size} owner, all due, p99 ms`,
        times[index] ?? 0,
        health,
      );
  }
  for (const [name, runs, use] of [...routes(rig), ...commands(rig)]) {
    const baseline = await medianTime(runs, () => use(small));
    yield atMost(4, 'the small owner', `${name}, ms`, await medianTime(runs, () => use(large)), baseline);
  }
}

function routes(rig: Rig): [name: string, runs: number, Use][] {
  const call = <Answer>({ wallet }: Owner, method: string, path: string, json?: object): Promise<Answer> =>
    rig.call(method, `/v1/wallets/${wallet}/${path}`, json);
  const onChore = (owner: Owner, method: string, path: string): Promise<unknown> =>
    call(owner, method, `chores/${owner.chores.at(-1)}/${path}`, method === 'DELETE' ? undefined : {});
  const uses: Record<string, Use> = {
    ...Object.fromEntries(READS.map((path) => [`GET ${path}`, (owner: Owner) => call(owner, 'GET', path)])),
    preview: (owner) => onChore(owner, 'POST', 'preview'),
    'take back and hand over': (owner) =>
      onChore(owner, 'DELETE', 'hand-over').then(() => onChore(owner, 'PUT', 'hand-over')),
    'pause and resume': (owner) => call(owner, 'POST', 'pause').then(() => call(owner, 'POST', 'resume')),
    'name an address': (owner) => call(owner, 'PUT', `names/${RECIPIENTS.friend}`, { name: 'A friend' }),
    'add and revoke an agent': async (owner) => {
      const { id } = await call<{ id: string }>(owner, 'POST', 'agents', { name: 'An agent' });
      await call(owner, 'DELETE', `agents/${id}`);
    },
    "a request's transaction": async (owner) => {
      const { requests } = await call<{ requests: { id: string }[] }>(owner, 'GET', 'requests');
      await call(owner, 'POST', `requests/${requests[0]?.id}/transaction`);
    },
    'check of a due round': (owner) => call(owner, 'POST', 'check', { transaction: owner.transaction }),
  };
  return Object.entries(uses).map(([name, use]) => [name, 21, use]);
}

function commands(rig: Rig): [name: string, runs: number, Use][] {
  const run = async (...args: string[]): Promise<void> => {
    const { code, stderr } = await runCli(args, {
      ...rig.self.env,
      SHADOWRIGHT_URL: rig.urls.get('permits'),
    });
    if (code !== 0) throw new Error(`${args[0]} failed: ${stderr}`);
  };
  const lists = ['chores', 'agenda', 'requests', 'agents', 'token'].map((name): [string, number, Use] => [
    `shadowright ${name}`,
    3,
    ({ wallet }) => run(name, wallet),
  ]);
  const handOver: Use = async ({ wallet, chores: [chore = ''] }) => {
    for (const name of ['take-back', 'hand-over']) await run(name, wallet, chore);
  };
  return [...lists, ['shadowright take-back and hand-over', 3, handOver]];
}
