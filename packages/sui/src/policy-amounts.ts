import { isValidStructTag, normalizeStructTag } from '@mysten/sui/utils';
import {
  InputError,
  type PolicyDocument,
  parsePolicyDocument,
  plainText,
  type WrittenLimits,
  type WrittenPolicy,
  type WrittenRules,
} from '@shadowright/core';
import { KNOWN_COINS } from './protocols/coins.ts';

/** What the chain says of a coin type, or undefined if it has no such coin. */
export type FindCoin = (type: string) => Promise<{ symbol: string; decimals: number | null } | undefined>;

/** Commas and exponents are left out, because people mean different things by them. */
const AMOUNT = /^(?<whole>\d{1,39})(?:\.(?<fraction>\d{1,39}))?\s*(?<unit>[A-Za-z]\S*|(?<=\s)0x\S+)?$/;

type Limit = [coin: string, units: string | number];

/**
 * A written policy with each amount in its coin's smallest unit, under a coin type that the chain knows.
 * A limit on any other type would limit nothing.
 *
 * @example await inSmallestUnits({ defaults: { amountCaps: '25 SUI' } }, findCoin)
 */
export async function inSmallestUnits(policy: WrittenPolicy, findCoin: FindCoin): Promise<PolicyDocument> {
  const convert = async (rules: WrittenRules, place: string): Promise<WrittenRules> => {
    const converted = { ...rules };
    for (const rule of ['amountCaps', 'dailyBudget'] as const) {
      if (rules[rule] === undefined) continue;
      converted[rule] = await limitsOf(rules[rule], findCoin).catch((error) => {
        if (!(error instanceof InputError)) throw error;
        throw new InputError(`The policy is not valid. ${place}.${rule}: ${plainText(error.message)}`);
      });
    }
    return converted;
  };
  const categories: Record<string, WrittenRules> = {};
  for (const [name, rules] of Object.entries(policy.categories ?? {})) {
    categories[name] = await convert(rules, `categories.${name}`);
  }
  return parsePolicyDocument({
    ...policy,
    ...(policy.defaults && { defaults: await convert(policy.defaults, 'defaults') }),
    ...(policy.categories && { categories }),
  });
}

async function limitsOf(
  written: WrittenLimits,
  findCoin: FindCoin,
): Promise<Record<string, string | number>> {
  const isByCoin = typeof written === 'object' && !Array.isArray(written);
  const entries = isByCoin
    ? Object.entries(written)
    : [written].flat().map((amount) => [undefined, amount] as const);
  const limits = new Map<string, string | number>();
  for (const [name, amount] of entries) {
    const [coin, units] = await limitOf(name, amount, findCoin);
    if (limits.has(coin)) throw new InputError(`${name ?? amount}: this coin is listed twice`);
    limits.set(coin, units);
  }
  return Object.fromEntries(limits);
}

async function limitOf(
  name: string | undefined,
  amount: string | number,
  findCoin: FindCoin,
): Promise<Limit> {
  const { whole, fraction = '', unit } = AMOUNT.exec(`${amount}`.trim())?.groups ?? {};
  const named = name ?? unit;
  if (!whole || !named || (!unit && (fraction || !isValidStructTag(named)))) {
    throw new InputError(
      `"${amount}" should be a number and its coin, such as 25 SUI or 0.5 USDC, without commas`,
    );
  }
  const type = typeOf(named);
  const coin = await findCoin(type);
  if (!coin) throw new InputError(`${named}: the chain knows no such coin${hintFor(type)}`);
  const key = isValidStructTag(named) ? named : type;
  if (!unit) return [key, typeof amount === 'string' ? whole : amount];

  if (unit !== named && unit.toLowerCase() !== coin.symbol.toLowerCase()) {
    throw new InputError(`"${amount}" is no amount of ${named}, whose symbol is ${coin.symbol}`);
  }
  if (coin.decimals === null)
    throw new InputError(`${named} has no decimals on chain. Give its smallest units`);
  const digits = fraction.replace(/0+$/, '');
  if (digits.length > coin.decimals)
    throw new InputError(`"${amount}" has more than ${coin.decimals} decimals`);
  return [key, `${BigInt(whole + digits.padEnd(coin.decimals, '0'))}`];
}

/** Anyone can copy a symbol, so only the coins in the table can be named by theirs. */
function typeOf(name: string): string {
  if (isValidStructTag(name)) return normalizeStructTag(name);
  const [type] =
    KNOWN_COINS.entries().find(([, { symbol }]) => symbol.toLowerCase() === name.toLowerCase()) ?? [];
  if (type) return type;
  const symbols = [...KNOWN_COINS.values()].map(({ symbol }) => symbol).join(', ');
  throw new InputError(`${name}: expected a full coin type, such as 0x2::sui::SUI, or one of ${symbols}`);
}

function hintFor(type: string): string {
  if (/^0x0+2::(coin|balance)::/.test(type)) return '. Give the type inside the angle brackets';
  const inSamePackage = KNOWN_COINS.keys().find(
    (known) => known !== type && known.slice(0, 66) === type.slice(0, 66),
  );
  return inSamePackage
    ? `. ${KNOWN_COINS.get(inSamePackage)?.symbol} is spelt ${inSamePackage.replace(/^0x0+2:/, '0x2:')}`
    : '';
}
