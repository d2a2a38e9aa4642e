import { anAction } from '@shadowright/core/testing';
import { expect, it } from 'vitest';
import { calls, STAKE, startPermits, WALLET } from '../../../../tests/support/permits.ts';

async function start(turns) {
  const running = await startPermits();
  await running.teach(turns);
  const page = async (query) => {
    const { memories, ...rest } = (await running.call('GET', `/v1/wallets/${WALLET}/memories?${query}`)).body;
    return { ...rest, seqs: memories.map(({ seq }) => seq), revoked: memories.map(({ revoked }) => revoked) };
  };
  return { ...running, page };
}

it("lists the misses that a category's card counts, and says which one revoked it", async () => {
  const swapInstead = { action: anAction('swap'), predicted: STAKE };
  const { page, stake } = await start([
    ...calls('✗✓✓✓✓✓✓✓✓'),
    swapInstead,
    swapInstead,
    ...calls('✓✓✓✓✓✓✓✓✗'),
  ]);
  const { memories, hits } = await stake();
  expect(await page('category=stake&verdict=miss')).toMatchObject({
    total: memories - hits,
    seqs: [20, 11, 10, 1],
    revoked: [['stake'], [], ['stake'], []],
  });
  expect((await page('category=stake&limit=1')).total).toBe(memories);
  expect((await page('category=swap')).seqs).toEqual([11, 10]);
});

it('pages back and forth without skipping a row while memories arrive', async () => {
  const { page, teach } = await start(calls('✓✓✓✓✓'));
  expect(await page('limit=2')).toMatchObject({ seqs: [5, 4], previous: null, next: 4 });
  await teach(calls('✓✓✓'));
  expect(await page('limit=2&before=4')).toMatchObject({ seqs: [3, 2], previous: 3, next: 2, total: 8 });
  expect(await page('limit=2&after=3')).toMatchObject({ seqs: [5, 4], previous: 5, next: 4 });
  expect(await page('limit=2&after=7')).toMatchObject({ seqs: [8], previous: null, next: 8 });
});
