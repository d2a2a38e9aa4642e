export { percent } from '@shadowright/core/figures';

const LOCALE = 'en-GB';
const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;

const numbers = new Intl.NumberFormat(LOCALE);
const lists = new Intl.ListFormat(LOCALE);
const dates = new Intl.DateTimeFormat(LOCALE, { dateStyle: 'medium' });
const moments = new Intl.DateTimeFormat(LOCALE, { dateStyle: 'medium', timeStyle: 'short' });
const NEAR = { weekday: 'short', day: 'numeric', month: 'short' } as const;
const days = new Intl.DateTimeFormat(LOCALE, NEAR);
const daysAndTimes = new Intl.DateTimeFormat(LOCALE, { ...NEAR, hour: '2-digit', minute: '2-digit' });

export const TIME_ZONE: string = dates.resolvedOptions().timeZone;

export const number = (value: number): string => numbers.format(value);
export const list = (items: string[]): string => lists.format(items);
export const date = (at: number): string => dates.format(at);
export const moment = (at: number): string => moments.format(at);
/** Such as "Fri 8 Jan", for a time that is near. */
export const day = (at: number): string => days.format(at);
export const dayAndTime = (at: number): string => daysAndTimes.format(at);

export function count(value: number, one: string, many = `${one}s`): string {
  return `${number(value)} ${value === 1 ? one : many}`;
}

export function duration(ms: number): string {
  const [unit, size] = UNITS.find(([, length]) => ms >= length) ?? ['second', 1000];
  return count(Math.max(1, Math.round(ms / size)), unit);
}

export function ago(at: number, now: number): string {
  return now - at < 60_000 ? 'just now' : `${duration(now - at)} ago`;
}

export function shortened(id: string): string {
  return `${id.slice(0, 6)}…${id.slice(-4)}`;
}

export function capitalised(text: string): string {
  return text.replace(/^[a-z]/, (first) => first.toUpperCase());
}

/** "8 of the last 10" */
export function score(calls: readonly boolean[]): string {
  return `${calls.filter(Boolean).length} of the last ${calls.length}`;
}
