import { describeAction, InputError, IntegrityError, type Memory, sameAction } from '@shadowright/core';
import type { VerifiedLicence } from '@shadowright/memory/licence-file';
import { type ChainRecord, classifyDigests } from '@shadowright/observer';
import type { Environment } from '@shadowright/shared';
import { Progress } from '../terminal.ts';

const NAMED = 3;

/** Throws unless the chain bears out every memory's decision. */
export async function verifyOnChain(env: Environment, { network, memories }: VerifiedLicence): Promise<void> {
  const configured = env.SUI_NETWORK?.trim() || network;
  if (configured !== network)
    throw new InputError(`The licence is for ${network}, and SUI_NETWORK is ${configured}.`);
  using progress = new Progress();
  const records = await classifyDigests(
    { ...env, SUI_NETWORK: network },
    memories.map(({ digest }) => digest),
    (done) => progress.update(`Checked ${done} of ${memories.length} decisions`),
  );
  const faults = memories.flatMap((memory) => {
    const fault = faultIn(memory, records.get(memory.digest));
    return fault ? [`Memory ${memory.seq}: transaction ${memory.digest} ${fault}.`] : [];
  });
  if (faults.length === 0) return;
  const more = faults.length > NAMED ? ` There are ${faults.length - NAMED} more.` : '';
  throw new IntegrityError(
    `The chain does not bear the licence out. ${faults.slice(0, NAMED).join(' ')}${more}`,
  );
}

function faultIn(memory: Memory, record: ChainRecord | undefined): string | undefined {
  if (!record) return 'is unknown to the gateway, or older than it keeps';
  const { sender, checkpoint, at, deed } = record;
  if (sender !== memory.wallet) return 'was sent by another wallet';
  if (checkpoint !== memory.checkpoint || at !== memory.at) return 'happened at another time';
  if (!deed) return 'is no decision';
  if (!sameAction(deed.action, memory.action)) return `did something else: ${describeAction(deed.action)}`;
  return deed.amount === memory.amount ? undefined : 'moved another amount';
}
