import { expect, it, vi } from 'vitest';
import { LeaderPosition } from './leader-position.ts';

it('holds a message back until the leader has it', async () => {
  const answers = [3, 3, 4, 5];
  await new LeaderPosition(async () => answers.shift()).reach(5);
  expect(answers).toEqual([]);
});

it('asks once for all messages that the leader has', async () => {
  const askLeader = vi.fn(async () => 100);
  const mark = new LeaderPosition(askLeader);
  await Promise.all([mark.reach(1), mark.reach(2), mark.reach(50)]);
  await mark.reach(100);
  expect(askLeader).toHaveBeenCalledOnce();
});

it('fails while the leader is silent or stays behind, and recovers', async () => {
  const askLeader = vi.fn().mockRejectedValueOnce(new Error('timeout')).mockResolvedValue(1);
  const mark = new LeaderPosition(askLeader);
  await expect(mark.reach(1)).rejects.toThrow('timeout');
  await expect(mark.reach(2)).rejects.toThrow('behind its followers');
  askLeader.mockResolvedValue(2);
  await expect(mark.reach(2)).resolves.toBeUndefined();
});
