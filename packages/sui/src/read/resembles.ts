import { bcs } from '@mysten/sui/bcs';
import { toHex } from '@mysten/sui/utils';
import type { Activity } from '@shadowright/core';
import { FRAMEWORK } from '../move-types.ts';
import { type Argument, callsOf } from './program.ts';
import type { Unsigned } from './unsigned.ts';

/** Whether unsigned bytes name the same calls and recipients as an activity, and a usual amount. No simulation backs it. */
export function resembles(
  { sender, program }: Unsigned,
  { action, footprint }: Activity,
  isUsual: (amount: bigint) => boolean,
): boolean {
  const pureAt = ({ input }: Argument): Buffer =>
    Buffer.from(program.inputs[input ?? -1]?.pure ?? '', 'base64');
  const calls = callsOf(program).filter((call) => call.package !== FRAMEWORK);
  const isKnownCall = calls.every((call) =>
    footprint.calls.some((known) => known.endsWith(`::${call.module}::${call.function}`)),
  );
  const named = program.inputs.map(({ pure = '' }) => `0x${toHex(Buffer.from(pure, 'base64'))}`);
  const recipients = program.commands.flatMap(({ transferObjects }) =>
    transferObjects ? `0x${toHex(pureAt(transferObjects.address))}` : [],
  );
  const isKnownRecipient = recipients.every(
    (to) => to === sender || footprint.paid.some((paid) => paid.to === to),
  );
  const amounts = [
    ...program.inputs.flatMap(({ fundsWithdrawal }) => fundsWithdrawal?.amount ?? []),
    ...program.commands
      .flatMap(({ splitCoins }) => splitCoins?.amounts.map(pureAt) ?? [])
      .flatMap((bytes) => (bytes.length === 8 ? BigInt(bcs.u64().parse(new Uint8Array(bytes))) : [])),
  ];
  const isSameKind = action.category === 'transfer' ? named.includes(action.target) : calls.length > 0;
  return isSameKind && isKnownCall && isKnownRecipient && (amounts.length === 0 || amounts.some(isUsual));
}
