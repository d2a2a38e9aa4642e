import { InputError } from './errors.ts';
import { plainText } from './text.ts';

/** The stored form of an address in any spelling that Sui accepts, or undefined if it is none. */
export function toAddress(spelling: string): string | undefined {
  const digits = /^(?:0x([0-9a-f]{1,64})|([0-9a-f]{64}))$/.exec(spelling.trim().toLowerCase());
  return digits ? `0x${(digits[1] ?? digits[2] ?? '').padStart(64, '0')}` : undefined;
}

/** Whether the text has the shape of a SuiNS name: `alice.sui`, `pay.alice.sui`, `@alice` or `pay@alice`. */
export function isSuiName(spelling: string): boolean {
  return /^(?:(?:[a-z0-9-]{1,63}\.){1,8}sui|[a-z0-9.-]{0,200}@[a-z0-9-]{1,63})$/i.test(spelling.trim());
}

/**
 * Like `toAddress`, but says what is wrong.
 *
 * @example parseAddress('0x2') // '0x0000…0002'
 */
export function parseAddress(spelling: string): string {
  const address = toAddress(spelling);
  if (address) return address;
  const digits = spelling.trim().replace(/^0x/i, '');
  const stray = /[^0-9a-f]/iu.exec(digits)?.[0];
  const cause = stray
    ? `"${plainText(stray)}" is not a hex digit`
    : `it has ${digits.length} hex digits, and an address is 0x followed by up to 64`;
  throw new InputError(`"${plainText(spelling.slice(0, 80))}" is not a Sui address: ${cause}.`);
}

/** A wallet as a person names it: a SuiNS name that is still to be resolved, or else an address. */
export function parseWallet(spelling: string): string {
  return isSuiName(spelling) ? spelling.trim() : parseAddress(spelling);
}
