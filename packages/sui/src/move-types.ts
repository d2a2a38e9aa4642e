import { normalizeStructTag } from '@mysten/sui/utils';
import { memoize } from './memoize.ts';

export const STDLIB = `0x${'1'.padStart(64, '0')}`;
export const FRAMEWORK = `0x${'2'.padStart(64, '0')}`;
export const SYSTEM = `0x${'3'.padStart(64, '0')}`;
export const STAKED_SUI = `${SYSTEM}::staking_pool::StakedSui`;
export const KIOSK = `${FRAMEWORK}::kiosk::Kiosk`;

const SYSTEM_PREFIX = `0x${'0'.repeat(60)}`;
const COIN_PREFIX = `${FRAMEWORK}::coin::Coin<`;
const MAX_TYPE_CHARACTERS = 16_384;
const NORMAL_TYPE =
  /^(?:0x[0-9a-f]{64}::\w+::\w+(?:<[\w:<>,]+>)?|vector<[\w:<>,]+>|bool|address|signer|u\d+)$/;

const normalise = memoize((spelling): string | null => {
  try {
    // As a parameter, a vector or a primitive is normalised too.
    const type = coinIn(normalizeStructTag(coinObjectType(spelling.trim()))) ?? '';
    return NORMAL_TYPE.test(type) ? type : null;
  } catch {
    return null;
  }
});

/** The stored form of a Move type in any spelling, or null if it is none. */
export function toType(spelling: string): string | null {
  return spelling.length > MAX_TYPE_CHARACTERS ? null : normalise(spelling);
}

export interface TypeName {
  package: string;
  module: string;
  name: string;
}

/** The parts of a normalised struct type, without its parameters. */
export const nameOfType = memoize((type): TypeName => {
  const [address = '', module = '', name = ''] = (type.split('<', 1)[0] ?? '').split('::');
  return { package: address, module, name };
});

/** `T`, for an object of type `Coin<T>`. */
export function coinIn(objectType: string | null | undefined): string | undefined {
  return objectType?.startsWith(COIN_PREFIX) ? objectType.slice(COIN_PREFIX.length, -1) : undefined;
}

export function coinObjectType(coin: string): string {
  return `${COIN_PREFIX}${coin}>`;
}

/** Sui's own packages upgrade in place, so no other id is ever a version of one. Takes an id or a type. */
export function isSystemPackage(id: string): boolean {
  return id.startsWith(SYSTEM_PREFIX);
}
