import { hash } from 'node:crypto';
import { configure } from 'safe-stable-stringify';

const sortedStringify = configure({ deterministic: true, bigint: false, strict: true });

/** JSON with each `bigint` as a decimal string, which is what `amountSchema` reads back. */
export function toJson(value: unknown): string {
  return JSON.stringify(value, (_, field) => (typeof field === 'bigint' ? field.toString() : field));
}

/** The one spelling of a value that hashes and signatures are made over: sorted keys, no spaces. */
export function canonicalJson(value: object): string {
  return sortedStringify(value) as string;
}

export function sha256(text: string): string {
  return hash('sha256', text);
}
