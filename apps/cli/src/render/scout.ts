import { plainText } from '@shadowright/core';
import type { Vetting } from '@shadowright/scout/vet';
import { bestFirst } from '@shadowright/shared/api';
import { paint, table } from '../terminal.ts';

type Row = Vetting & { wallet: string; watched?: boolean };

const COLOURS = { human: 'green', unsure: 'yellow', bot: 'red' } as const;

/** Addresses are whole, for pasting into `watch`. A person's first two reasons say what there is to learn. */
export function rankedTable(rows: readonly Row[]): string[] {
  const lines = rows
    .toSorted(bestFirst)
    .map(({ wallet, verdict, score, reasons, watched }, index) => [
      `${index + 1}`,
      plainText(wallet),
      paint(COLOURS[verdict], verdict) + (watched ? ', watched' : ''),
      verdict === 'bot' ? '' : score.toFixed(2),
      plainText((verdict === 'human' ? reasons.slice(0, 2) : reasons).join(' ')),
    ]);
  return table([['#', 'Wallet', 'Verdict', 'Score', 'Why'], ...lines]);
}
