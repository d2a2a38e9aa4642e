import type { Reading } from './amount.ts';

const SUI_DIGITS = 64;
const ETHEREUM_DIGITS = 40;

function isAddress(text: string): boolean {
  return /^0x[0-9a-f]{64}$/.test(text);
}

/** Sui pads a short address with zeros, which turns a slip into a stranger's address. */
export function doubtAbout(typed: string): string | undefined {
  const digits = /^0x([0-9a-f]+)$/i.exec(typed.trim())?.[1]?.length;
  if (digits === undefined || digits >= SUI_DIGITS) return undefined;
  if (digits === ETHEREUM_DIGITS)
    return 'This looks like an Ethereum address. Did you copy it from a Sui wallet?';
  return `This has ${digits} of a Sui address’s ${SUI_DIGITS} digits. Did you copy all of it?`;
}

/** People compare an address by its ends, and a coin by its name, and forgers copy just those. */
export function looksLike(id: string, other: string): boolean {
  if (!isAddress(id)) return id.split('::').at(-1) === other.split('::').at(-1);
  return id.startsWith(other.slice(0, '0x123'.length)) || id.endsWith(other.slice(-3));
}

export interface Run {
  /** Where it starts in the text. */
  start: number;
  text: string;
  differs: boolean;
}

/** Splits a text into the runs in which it is the same as another, and those in which it is not. */
export function runsAgainst(text: string, other: string): Run[] {
  const runs: Run[] = [];
  for (const [start, letter] of [...text].entries()) {
    const differs = letter !== other[start];
    const last = runs.at(-1);
    if (last?.differs === differs) last.text += letter;
    else runs.push({ start, text: letter, differs });
  }
  return runs;
}

/** Reads a recipient or a spender, where nothing but a whole address will do. */
export function readAddress(typed: string): Reading<string> {
  const value = typed.trim().toLowerCase();
  return isAddress(value)
    ? { value }
    : { fault: doubtAbout(value) ?? 'A Sui address is 0x and 64 digits from 0 to f.' };
}
