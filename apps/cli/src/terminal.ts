import { stripVTControlCharacters, styleText } from 'node:util';
import { toJson } from '@shadowright/core';

const PIPED_PROGRESS_MS = 2000;
const TERMINAL_PROGRESS_MS = 80;

type Style = Parameters<typeof styleText>[0];

/** Colour only where standard output is a terminal. Pass outside text through `plainText` first. */
export function paint(style: Style, text: string): string {
  return styleText(style, text);
}

export function print(...lines: string[]): void {
  process.stdout.write(`${lines.join('\n')}\n`);
}

export function printJson(value: unknown): void {
  print(toJson(value));
}

/** Rows as aligned columns. The first row is the heading. */
export function table(rows: readonly (readonly string[])[]): string[] {
  const width = (cell = ''): number => stripVTControlCharacters(cell).length;
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((most, row) => Math.max(most, width(row[column])), 0),
  );
  return rows.map((row, index) => {
    const line = row.map((cell, column) => cell + ' '.repeat((widths[column] ?? 0) - width(cell))).join('  ');
    return index === 0 ? paint('dim', line.trimEnd()) : line.trimEnd();
  });
}

/** Says on standard error how long work is going: one rewritten line on a terminal, a line now and then in a log. */
export class Progress {
  #shownAt = performance.now();

  update(text: string): void {
    const { isTTY } = process.stderr;
    if (performance.now() - this.#shownAt < (isTTY ? TERMINAL_PROGRESS_MS : PIPED_PROGRESS_MS)) return;
    this.#shownAt = performance.now();
    process.stderr.write(isTTY ? `\r\x1b[K${text}` : `${text}\n`);
  }

  [Symbol.dispose](): void {
    if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
  }
}
