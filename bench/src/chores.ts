import { setTimeout as sleep } from 'node:timers/promises';
import { DAY } from '@shadowright/core';
import { preparedSteps } from '@shadowright/permits/streams';
import {
  madeUpAddress,
  NO_PLAN_LIMITS,
  ONE_SUI,
  RECIPIENTS,
  type Step,
  startGateway,
} from '@shadowright/sandbox';
import { lessons, startWatching } from '@shadowright/shared';
import type { CheckAnswer, ChoreList } from '@shadowright/shared/api';
import { forEach, Rig, until } from './rig.ts';
import { atMost, percentile, type Row, timed } from './row.ts';

const REQUESTS_PER_SECOND = 200;
const GATEWAY_LATENCY_MS = 30;
const ROUNDS = 4;
const PAYMENT: Step = { do: 'send', to: RECIPIENTS.savings, amount: 5n * ONE_SUI };

/** So many wallets' chores fall due at one moment, while another wallet's agent goes on checking. */
export async function* measureChores(count = 500): AsyncGenerator<Row> {
  await using rig = await Rig.open();
  const { bus } = rig.self;
  const limits = { ...NO_PLAN_LIMITS, requestsPerSecond: REQUESTS_PER_SECOND };
  const gateway = rig.stack.adopt(await startGateway({ limits }), (open) => open.stop());
  const { chain, usage } = gateway;
  await rig.serve(['observer', 'predictor', 'judge', 'permits'], {
    ...gateway.env,
    CHECKS_PER_MINUTE: '1000000',
    REQUESTS_PER_MINUTE: '10000000',
  });
  const call = <Answer>(method: string, wallet: string, path: string, json?: object): Promise<Answer> =>
    rig.call(method, `/v1/wallets/${wallet}/${path}`, json);

  const start = Date.now();
  const timeAt = (round: number): number => start - (ROUNDS - round) * 7 * DAY;
  const wallets = Array.from({ length: count }, (_, number) => madeUpAddress('tenant', number));
  for (const address of wallets) {
    chain.follow({ address, length: ROUNDS, repertoire: [PAYMENT], timeAt, stepAt: () => PAYMENT });
  }
  const { address: other } = chain.wallet('other');
  chain.script(
    other,
    Array.from({ length: ROUNDS }, (_, round) => ({ ...PAYMENT, at: timeAt(round) })),
  );
  await forEach([other, ...wallets], 16, (wallet) => startWatching(bus, wallet, start));
  await until(async () => (await bus.lastPosition(lessons)) >= (count + 1) * ROUNDS, 200);

  const [chore] = (await call<ChoreList>('GET', other, 'chores')).chores;
  const handOver = (wallet: string, schedule: object): Promise<unknown> =>
    call('PUT', wallet, `chores/${chore?.id}/hand-over`, { hitsNeeded: 0, schedule });
  await handOver(other, {});
  const dueAt = Date.now() + 10_000 + count * 15;
  await forEach(wallets, 16, (wallet) => handOver(wallet, { firstDueAt: dueAt }));

  gateway.latencyMs = GATEWAY_LATENCY_MS;
  const transaction = chain.bytes(other, PAYMENT);
  const checkWhile = async (goesOn: () => Promise<boolean>): Promise<number[]> => {
    const times: number[] = [];
    while (await goesOn()) {
      times.push(
        await timed(() => call<CheckAnswer>('POST', other, 'check', { transaction }).then(mustAllow)),
      );
      await sleep(100);
    }
    return times;
  };
  if (dueAt < Date.now() + 5000) throw new Error('The hand-overs were not all made in time.');
  await sleep(dueAt - Date.now() - 5000);
  const usual = await checkWhile(async () => Date.now() < dueAt - 500);

  let simulations = 0;
  gateway.onRequest = (body) => {
    simulations += Number(body.includes('simulateTransaction'));
  };
  const [requestsBefore, refusedBefore] = [usage.requests, usage.refused[429] ?? 0];
  const busy = await checkWhile(async () => (await bus.lastPosition(preparedSteps)) <= count);
  const seconds = (Date.now() - dueAt) / 1000;
  const failed = (await Array.fromAsync(bus.read(preparedSteps))).find(({ value }) => value.reason);
  if (failed) throw new Error(`A round was not prepared: ${failed.value.reason?.message}`);

  const due = `${count.toLocaleString('en-US')} chores due at once`;
  yield atMost(1, 'one each', `${due}, dry runs`, simulations - busy.length, count);
  yield atMost(
    1,
    "the plan's limit",
    `${due}, requests a second`,
    (usage.requests - requestsBefore) / seconds,
    REQUESTS_PER_SECOND,
  );
  yield atMost(
    0,
    'the chores',
    `${due}, requests refused as too fast`,
    (usage.refused[429] ?? 0) - refusedBefore,
    count,
  );
  yield atMost(
    3,
    'what the limit allows',
    `${due}, seconds to prepare all`,
    seconds,
    (usage.requests - requestsBefore) / REQUESTS_PER_SECOND,
  );
  yield atMost(
    3,
    'its usual time',
    `${due}, another wallet's check, p90 ms`,
    percentile(0.9, busy),
    percentile(0.9, usual),
  );
}

function mustAllow(answer: CheckAnswer): void {
  if (answer.verdict !== 'allow') throw new Error(`The check took a short cut: ${JSON.stringify(answer)}`);
}
