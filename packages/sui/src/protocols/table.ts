import { BRIDGES } from './bridges.ts';
import { EXCHANGES } from './exchanges.ts';
import { LENDERS } from './lenders.ts';
import { MARKETS } from './markets.ts';
import type { Protocol, Signature } from './protocol.ts';
import { STAKING } from './staking.ts';

export const PROTOCOLS: Protocol[] = [...EXCHANGES, ...LENDERS, ...STAKING, ...MARKETS, ...BRIDGES];

const byPackage = new Map(
  PROTOCOLS.flatMap((protocol) =>
    [protocol.id, ...(protocol.also ?? [])].map((id) => [id, protocol] as const),
  ),
);

export function protocolOf(packageId: string): Protocol | undefined {
  return byPackage.get(packageId);
}

/** @example signatureOf(DEEPBOOK, 'pool::cancel_order') // { varies: [0, 3], … } */
export function signatureOf(packageId: string, name: string): Signature | undefined {
  return protocolOf(packageId)?.signatures?.find(({ call }) => call.test(name));
}

/** @example protocolName(action.target) // 'Cetus' */
export function protocolName(target: string): string | undefined {
  return protocolOf(target)?.name;
}
