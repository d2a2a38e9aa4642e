import type { Network } from '@shadowright/core';
import type { Era } from './era.ts';

/** A recall gives at most 100 hits. The spare places absorb duplicates. */
const SHARD = 80;
/** A pack holds at most one segment. */
export const SEGMENT = 5 * SHARD;

export interface Range {
  from: number;
  to: number;
}

/** A mark holds no memory: it shows that memory `to` was written. Controls have the range 0 to 0. */
export const KINDS = ['lesson', 'pack', 'mark', 'controls'] as const;
export type Kind = (typeof KINDS)[number];

/** What a namespace holds, all of which its name says. */
export interface Place extends Range {
  /** Stands for the wallet's address. */
  alias: string;
  era: Era;
  kind: Kind;
  /** What is renewed gets a namespace to itself each time, so that the old copy can be forgotten alone. */
  writtenAt?: number | undefined;
}

const NUMBER = '([1-9]\\d{0,14}|0)';
const NAMESPACE = new RegExp(
  `^shadowright/(\\w+)/([\\w-]{54}|0x[0-9a-f]{64})/${NUMBER}:${NUMBER}:${NUMBER}/(?:(lesson|pack|mark)s/${NUMBER}-${NUMBER}|controls)(?:@${NUMBER})?$`,
);

/** @example 'shadowright/mainnet/<alias>/1798848000000:1:0/lessons/81-160' */
export function namespaceOf(network: Network, { alias, era, kind, from, to, writtenAt }: Place): string {
  const contents = kind === 'controls' ? kind : `${kind}s/${from}-${to}`;
  const generation = writtenAt === undefined ? '' : `@${writtenAt}`;
  return `shadowright/${network}/${alias}/${era.at}:${era.start}:${era.follows}/${contents}${generation}`;
}

/** Undefined for another network's namespace, or another program's. */
export function placeOf(network: Network, namespace: string): Place | undefined {
  const [, itsNetwork, alias = '', at, start, follows, kind = 'controls', from = 0, to = 0, writtenAt] =
    NAMESPACE.exec(namespace) ?? [];
  const range = { from: Number(from), to: Number(to) };
  const isInOneSegment =
    range.from >= 1 && range.from <= range.to && segmentOf(range.from) === segmentOf(range.to);
  if (itsNetwork !== network || !(kind === 'controls' || isInOneSegment)) return undefined;
  const era = { at: Number(at), start: Number(start), follows: Number(follows) };
  return { alias, era, kind: kind as Kind, ...range, writtenAt: writtenAt ? Number(writtenAt) : undefined };
}

export function shardOf(seq: number): Range {
  const from = seq - ((seq - 1) % SHARD);
  return { from, to: from + SHARD - 1 };
}

/** Segments are numbered from 0. */
export function segmentOf(seq: number): number {
  return Math.floor((seq - 1) / SEGMENT);
}

export function sizeOf({ from, to }: Range): number {
  return to - from + 1;
}

export function overlap(a: Range, b: Range): boolean {
  return a.from <= b.to && b.from <= a.to;
}

export function seqsIn(range: Range): number[] {
  return Array.from({ length: sizeOf(range) }, (_, index) => range.from + index);
}

/** Ascending numbers as unbroken runs. */
export function runsOf(seqs: Iterable<number>): Range[] {
  const runs: Range[] = [];
  for (const seq of seqs) {
    const last = runs.at(-1);
    if (last?.to === seq - 1) last.to = seq;
    else runs.push({ from: seq, to: seq });
  }
  return runs;
}
