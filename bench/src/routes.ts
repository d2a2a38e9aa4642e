import { anAction, anActivity } from '@shadowright/core/testing';
import { Chain, ONE_SUI, RECIPIENTS } from '@shadowright/sandbox';
import { catchUp, simulate, watches } from '@shadowright/shared';
import type { CheckAnswer } from '@shadowright/shared/api';
import { Feeder } from './feeder.ts';
import { Rig } from './rig.ts';
import { atMost, p99s, type Row } from './row.ts';

const PAYMENT = anActivity(anAction('transfer'));

/** The observer's answers come at once from here, which leaves the gateway's time out. */
export async function* measureRoutes(): AsyncGenerator<Row> {
  await using rig = await Rig.open();
  await rig.serve(['predictor', 'judge', 'permits'], {
    CHECKS_PER_MINUTE: '1000000',
    REQUESTS_PER_MINUTE: '10000000',
  });
  const { bus } = rig.self;
  const feeder = await Feeder.on(rig);
  const chain = new Chain();

  const sizes = new Map<string, number>();
  bus.answer(catchUp, async ({ wallet }) => ({
    decisions: sizes.get(wallet) ?? 0,
    chainTime: Date.now(),
    epoch: 0,
  }));
  bus.answer(simulate, async () => ({ outcome: 'succeeded' as const, activity: PAYMENT }));

  for (const memories of [100, 10_000]) {
    const { address: wallet } = chain.wallet(`${memories} memories`);
    sizes.set(wallet, memories);
    await feeder.backfill([wallet], memories, () => PAYMENT);
    await bus.put(watches, wallet, { wallet, name: null });
    const transaction = chain.bytes(wallet, { do: 'send', to: RECIPIENTS.savings, amount: ONE_SUI });
    const [health, board, check] = await p99s([
      () => rig.call('GET', '/healthz'),
      () => rig.call('GET', `/v1/wallets/${wallet}/board`),
      async () => {
        const answer = await rig.call<CheckAnswer>('POST', `/v1/wallets/${wallet}/check`, { transaction });
        if (answer.verdict !== 'allow')
          throw new Error(`The check took a short cut: ${JSON.stringify(answer)}`);
      },
    ]);
    const size = memories.toLocaleString('en-US');
    yield atMost(10, '/healthz', `board route, ${size} memories, p99 ms`, board ?? 0, health ?? 0);
    yield atMost(10, '/healthz', `check that allows, ${size} memories, p99 ms`, check ?? 0, health ?? 0);
  }
}
