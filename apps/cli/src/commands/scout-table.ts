import { plainText } from '@shadowright/core';
import type { Vetting } from '@shadowright/scout/vet';
import { bestFirst } from '@shadowright/shared/api';
import { paint, table } from '../terminal.ts';

type Row = Vetting & { wallet: string };

const COLOURS = { human: 'green', unsure: 'yellow', bot: 'red' } as const;

/** Addresses are whole, so that they can be pasted into `watch`. Of a person's reasons, the first two say what is there to learn. */
export function rankedTable(rows: readonly Row[]): string[] {
  const lines = rows
    .toSorted(bestFirst)
    .map(({ wallet, verdict, score, reasons }, index) => [
      `${index + 1}`,
      plainText(wallet),
      paint(COLOURS[verdict], verdict),
      verdict === 'bot' ? '' : score.toFixed(2),
      plainText((verdict === 'human' ? reasons.slice(0, 2) : reasons).join(' ')),
    ]);
  return table([['#', 'Wallet', 'Verdict', 'Score', 'Why'], ...lines]);
}
