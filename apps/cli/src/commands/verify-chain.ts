import { isDeepStrictEqual } from 'node:util';
import { describeAction, InputError, IntegrityError, type Memory, sameAction } from '@shadowright/core';
import type { VerifiedLicence } from '@shadowright/memory/licence-file';
import { type ChainRecord, classifyDigests, decisionsLeftOut } from '@shadowright/observer';
import type { Environment } from '@shadowright/shared';
import { Progress } from '../terminal.ts';

const NAMED = 3;

/** Throws unless the chain bears out every memory's decision, and has no other decision among them. */
export async function verifyOnChain(
  env: Environment,
  { network, wallet, memories }: VerifiedLicence,
): Promise<void> {
  const configured = env.SUI_NETWORK?.trim() || network;
  if (configured !== network)
    throw new InputError(`The licence is for ${network}, and SUI_NETWORK is ${configured}.`);
  const onNetwork = { ...env, SUI_NETWORK: network };
  using progress = new Progress();
  const records = await classifyDigests(
    onNetwork,
    memories.map(({ digest }) => digest),
    (done) => progress.update(`Checked ${done} of ${memories.length} decisions`),
  );
  const faults = memories.flatMap((memory) => {
    const fault = faultIn(memory, records.get(memory.digest));
    return fault ? [`Memory ${memory.seq}: transaction ${memory.digest} ${fault}.`] : [];
  });
  refuseIfAny(faults);
  progress.update('Looking for decisions that were left out');
  const leftOut = await decisionsLeftOut(onNetwork, wallet, memories);
  refuseIfAny(leftOut.map(({ digest, before }) => `Transaction ${digest} belongs before memory ${before}.`));
}

function refuseIfAny(faults: readonly string[]): void {
  if (faults.length === 0) return;
  const more = faults.length > NAMED ? ` There are ${faults.length - NAMED} more.` : '';
  throw new IntegrityError(
    `The chain does not bear the licence out. ${faults.slice(0, NAMED).join(' ')}${more}`,
  );
}

function faultIn(memory: Memory, record: ChainRecord | undefined): string | undefined {
  if (!record) return 'is unknown to the gateway, or older than it keeps';
  const { sender, checkpoint, at, activity } = record;
  if (sender !== memory.wallet) return 'was sent by another wallet';
  if (checkpoint !== memory.checkpoint || at !== memory.at) return 'happened at another time';
  if (!activity) return 'is no decision';
  if (!sameAction(activity.action, memory.action))
    return `did something else: ${describeAction(activity.action)}`;
  if (activity.amount !== memory.amount) return 'moved another amount';
  // `check` allows what the footprints show the owner to have done.
  const { inputs, ...withoutInputs } = activity.footprint;
  return isDeepStrictEqual(memory.footprint.inputs ? activity.footprint : withoutInputs, memory.footprint)
    ? undefined
    : 'touched other coins, packages or objects';
}
