import { RECIPIENTS } from '@shadowright/sandbox';
import { expect, it } from 'vitest';
import { CHORE, gist, startWorld } from './support/world.ts';

/** Earns licences from history, has an agent do a round from the dry runs, and revokes by a miss. */
async function story(olderServer: boolean) {
  const world = await startWorld({ gateway: { olderServer, keptDays: olderServer ? 90 : undefined } });
  const { chain } = world;
  const owner = await world.owner('routine', () => CHORE);
  const licences = async () =>
    (await owner.board()).licences.map(({ category, state }) => `${category} ${state}`);
  const earned = await licences();
  let { memories } = await owner.board();

  const answers = [];
  let transaction: string | undefined;
  for (const _ of CHORE) {
    const dryRun = async () => (await owner.route('GET', 'prediction')).body.dryRun;
    await expect.poll(async () => (await dryRun())?.transaction ?? transaction).not.toBe(transaction);
    ({ transaction } = await dryRun());
    answers.push(gist(await owner.check(transaction)));
    chain.execute(transaction);
    await owner.judged(++memories);
  }
  answers.push(gist(await owner.check({ do: 'sendNft', to: RECIPIENTS.friend })));
  chain.act(owner.address, { do: 'stake', amount: 2_000_000_000n });
  await owner.judged(++memories);
  return { earned, answers, revoked: await licences() };
}

it('runs the whole loop on an older server as on a newer one', async () => {
  const [older, newer] = [await story(true), await story(false)];
  expect(older).toEqual(newer);
  expect(older.answers.slice(0, CHORE.length)).toEqual(CHORE.map(() => 'allow'));
  expect(older.revoked).not.toEqual(older.earned);
});
