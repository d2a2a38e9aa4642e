import type { Network } from '@shadowright/core';
import type { Era } from './era.ts';

/** A recall gives at most 100 hits. The spare places absorb duplicates. */
export const SHARD = 80;
/** A pack holds at most one segment. */
export const SEGMENT = 5 * SHARD;

export interface Range {
  from: number;
  to: number;
}

/** What a namespace holds, all of which its name says. */
export interface Place extends Range {
  wallet: string;
  era: Era;
  kind: 'lesson' | 'pack' | 'mark';
  /** Each pack has a namespace to itself, so that lapsed ones never crowd it out of a recall. */
  packedAt?: number | undefined;
}

const NUMBER = '([1-9]\\d{0,14}|0)';
const NAMESPACE = new RegExp(
  `^shadowright/(\\w+)/(0x[0-9a-f]{64})/${NUMBER}:${NUMBER}:${NUMBER}/(lesson|pack|mark)s/${NUMBER}-${NUMBER}(?:@${NUMBER})?$`,
);

/** @example 'shadowright/mainnet/0x…/1798848000000:1:0/lessons/81-160' */
export function namespaceOf(network: Network, { wallet, era, kind, from, to, packedAt }: Place): string {
  const generation = packedAt === undefined ? '' : `@${packedAt}`;
  return `shadowright/${network}/${wallet}/${era.at}:${era.start}:${era.follows}/${kind}s/${from}-${to}${generation}`;
}

/** Undefined for another network's namespace, or another program's. */
export function placeOf(network: Network, namespace: string): Place | undefined {
  const [, itsNetwork, wallet = '', at, start, follows, kind, from, to, packedAt] =
    NAMESPACE.exec(namespace) ?? [];
  const range = { from: Number(from), to: Number(to) };
  if (itsNetwork !== network || range.from < 1 || range.to < range.from || sizeOf(range) > SEGMENT)
    return undefined;
  const era = { at: Number(at), start: Number(start), follows: Number(follows) };
  return {
    wallet,
    era,
    kind: kind as Place['kind'],
    ...range,
    packedAt: packedAt ? Number(packedAt) : undefined,
  };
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
