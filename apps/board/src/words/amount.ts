import { parseToUnits } from '@mysten/sui/utils';

export { inCoins } from '@shadowright/core/figures';

export type Reading<Value> = { value: Value; fault?: undefined } | { value?: undefined; fault: string };

/** Reads what was typed into base units. Many phones offer only a comma for the decimal point. */
export function readAmount(typed: string, decimals: number): Reading<string> {
  const text = typed.trim();
  if (/^[1-9]\d{0,2},\d{3}$/.test(text))
    return { fault: 'Leave out the comma, or use a point for decimals.' };
  const [, whole, fraction = ''] = /^(\d{0,20})(?:[.,](\d*))?$/.exec(text) ?? [];
  if (!whole && !fraction) return { fault: 'Write a number, such as 25 or 0.5.' };
  if (fraction.length > decimals) return { fault: `This coin has ${decimals} decimal places.` };
  return { value: `${parseToUnits(`${whole || 0}${fraction && `.${fraction}`}`, decimals)}` };
}

/** What follows the figure in an amount's text. */
export function unitOf({ text }: { text: string }): string {
  return text.replace(/^\S+ /, '');
}
