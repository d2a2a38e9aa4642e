import type { ActionView, AmountView } from '@shadowright/shared/api';
import { list, shortened } from './format.ts';

interface Details {
  /** The owner's name for the recipient. */
  name?: string;
  amounts?: readonly AmountView[];
  /** Such as "up to". */
  bound?: string;
}

/** "send USDC to 0x1234…abcd" becomes "send up to 600 USDC to Landlord". */
export function phraseOf(
  { text, verb, coin, target }: ActionView,
  { name, amounts, bound }: Details,
): string {
  const short = shortened(target);
  const named = name && text.endsWith(short) ? text.slice(0, -short.length) + name : text;
  const amount = amounts?.find((candidate) => candidate.coin === coin);
  if (!amount) return named;
  // The text starts with the verb and the coin's symbol, and the amount's own text has that symbol.
  const rest = named.slice(verb.length).replace(/^ .*?(?= (?:to|at|for) )/, '');
  return `${verb} ${bound ? `${bound} ` : ''}${amount.text}${rest}`;
}

/** Whether the action's text has only the ends of an address, as for a validator or a contract with no known name. */
export function hasUnnamedTarget({ text, target }: ActionView): boolean {
  return target.startsWith('0x') && text.endsWith(shortened(target));
}

export function sumOf(amounts: readonly AmountView[]): string {
  return list(amounts.map(({ text }) => text));
}
