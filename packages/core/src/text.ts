import { z } from 'zod';
import { DAY, HOUR } from './primitives.ts';

/** Replaces control, line-break and direction characters, so that outside text stays on its line. */
export function plainText(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu, '\ufffd');
}

/** What a person calls an agent, a wallet or a recipient. It is one line of text. */
export const nameSchema = z
  .string()
  .trim()
  .min(1)
  .max(60)
  .refine((name) => plainText(name) === name, 'expected one line, without control or direction characters');

/** For people only: never compare or store a shortened id. */
export function shortId(id: string, ellipsis = '…'): string {
  return /^0x[0-9a-f]{64}$/.test(id) ? `${id.slice(0, 6)}${ellipsis}${id.slice(-4)}` : plainText(id);
}

/** The struct name of a coin type. Anyone can copy one, so it is for people only. */
export function coinName(coinType: string): string {
  return plainText(coinType.split('<', 1)[0]?.split('::').at(-1) ?? coinType);
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

export function describeDuration(ms: number): string {
  if (ms < 90_000) return plural(Math.round(ms / 1000), 'second');
  if (ms < 1.5 * HOUR) return plural(Math.round(ms / 60_000), 'minute');
  if (ms < 2 * DAY) return plural(Math.round(ms / HOUR), 'hour');
  return plural(Math.round(ms / DAY), 'day');
}
