import { toAddress } from '@shadowright/core';
import { z } from 'zod';
import { SYSTEM } from '../move-types.ts';
import { addressArgument } from '../read/program.ts';
import type { Evidence } from './evidence.ts';

const requestSchema = z.object({ validator_address: z.string() });
const REQUESTS: Record<string, string> = {
  stake: `${SYSTEM}::validator::StakingRequestEvent`,
  unstake: `${SYSTEM}::validator::UnstakingRequestEvent`,
};

/** The validator of a native stake or unstake. An unstake names it only in its event, whose fields can be missing. */
export function validatorOf({ program, steps, events }: Evidence, verb: string): string | undefined {
  const step = steps.find(({ target, intent }) => target === SYSTEM && intent === verb);
  const event = requestSchema.safeParse(events.find(({ type }) => type === REQUESTS[verb])?.json);
  return (
    addressArgument(program, step?.call.arguments.at(-1)) ?? toAddress(event.data?.validator_address ?? '')
  );
}
