import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '@shadowright/shared/testing';
import { APP, FRIEND, lineOf, ME, ONE, payment } from '@shadowright/sui/testing';
import { describe, expect, it } from 'vitest';
import { jsonLines, runCli } from '../../../../tests/support/processes.ts';
import { readDecisions } from '../transaction-file.ts';

const LINES = [
  lineOf(payment(3n * (ONE / 2n)), 9),
  lineOf(payment(ONE, ME), 5),
  lineOf({ does: [`${APP}::farm::claim`] }, 2),
];

function file(text: string) {
  const path = join(scratchFolder(), 'transactions.jsonl');
  writeFileSync(path, text);
  return path;
}

describe('shadowright classify', () => {
  it('prints a line of JSON for each transaction, from a file saved on Windows too', async () => {
    const { stdout } = await runCli(['classify', '--json', file(`\ufeff${LINES.join('\r\n\r\n')}\r\n`)]);
    expect(jsonLines(stdout)).toMatchObject([
      {
        digest: JSON.parse(LINES[0] ?? '').digest,
        category: 'transfer',
        target: FRIEND,
        amount: '1500000000',
      },
      { category: 'skip' },
      { category: 'claim', target: APP },
    ]);
  });

  it('prints a table and a tally', async () => {
    const { stdout } = await runCli(['classify', file(LINES.join('\n'))]);
    expect(stdout).toMatch(/transfer +send SUI to 0xbbbb…bbbb +1\.5 SUI/);
    expect(stdout).toContain('3 transactions: 1 transfer, 1 claim, 1 skip');
  });

  it('names the line and the field that it cannot read', async () => {
    const { code, stderr } = await runCli([
      'classify',
      file(`${LINES[0]}\n${LINES[2]?.replace('SUCCESS', 'MAYBE')}`),
    ]);
    expect(code).not.toBe(0);
    expect(stderr).toMatch(/line 2: .*effects\.status/);
  });
});

describe('a file of transactions', () => {
  it("gives each sender's decisions in chain order, once each", async () => {
    const decisions = await readDecisions(file([...LINES, ...LINES].join('\n')));
    expect(decisions.get(ME)?.map(({ seq, action }) => [seq, action.category])).toEqual([
      [1, 'claim'],
      [2, 'transfer'],
    ]);
  });
});
