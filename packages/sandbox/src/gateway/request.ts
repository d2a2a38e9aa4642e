import { normalizeStructTag } from '@mysten/sui/utils';
import { toAddress } from '@shadowright/core';
import { GraphQLError } from 'graphql';
import type { Chain } from '../chain/chain.ts';
import type { Faults } from './faults.ts';
import type { Limits } from './limits.ts';

/** What a test may change while the gateway runs. */
export interface Conditions {
  limits: Limits;
  faults: Faults;
  /** The oldest checkpoint that is kept. */
  floor: number;
  /**
   * Answers as the Postgres-backed servers did before August 2026: a listing below the floor starts later in silence,
   * the latest transactions have `[]` for balance changes, and `effectsJson` has no object types.
   */
  olderServer?: boolean;
  /** The floor follows the head at this distance. */
  keptDays?: number;
  /** How far the index trails the chain. */
  lagCheckpoints?: number;
}

/** What the resolvers of one request share. */
export interface Request {
  chain: Chain;
  conditions: Conditions;
  /** The whole request sees the chain as of this checkpoint. */
  head: number;
  richQueries: number;
  wholeTransactions: number;
}

export function failure(code: string, message: string, more: object = {}): GraphQLError {
  return new GraphQLError(message, { extensions: { code, ...more } });
}

export function badInput(message: string): GraphQLError {
  return failure('BAD_USER_INPUT', message);
}

export function chargeRichQuery(request: Request, cost = 1): void {
  const most = request.conditions.limits.richQueries;
  request.richQueries += cost;
  if (request.richQueries <= most) return;
  throw failure(
    'RESOURCE_EXHAUSTED',
    `Exceeded the maximum number (${most}) of queries that require dedicated access to a backing store`,
  );
}

export function multiGet<Key, T>(keys: Key[], request: Request, get: (key: Key) => T): T[] {
  const most = request.conditions.limits.multiGetKeys;
  if (keys.length > most) throw badInput(`Too many keys supplied to multi-get: ${keys.length} > ${most}`);
  return keys.map(get);
}

export function addressArgument(spelling: unknown): string {
  const address = typeof spelling === 'string' && toAddress(spelling);
  if (!address) throw badInput('Failed to parse "SuiAddress"');
  return address;
}

/** A package, `package::module` or a type, with addresses in full. */
export function typeArgument(spelling: string): string {
  const [address, ...path] = spelling.split('::');
  if (path.length < 2) return [addressArgument(address), ...path].join('::');
  try {
    return normalizeStructTag(spelling);
  } catch {
    throw badInput(`Invalid type: ${spelling}`);
  }
}

/** A type filter matches a type, and everything under a package, a module or a generic's bare name. */
export function typeMatcher(filter: string | null | undefined): (type: string) => boolean {
  if (!filter) return () => true;
  const wanted = typeArgument(filter);
  return (type) => type === wanted || type.startsWith(`${wanted}::`) || type.startsWith(`${wanted}<`);
}

export function refuseUnmodelled(filter: object, modelled: readonly string[]): void {
  const other = Object.entries(filter).find(([name, value]) => value != null && !modelled.includes(name));
  if (other) throw badInput(`The sandbox does not model the filter ${other[0]}`);
}
