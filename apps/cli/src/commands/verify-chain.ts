import { isDeepStrictEqual } from 'node:util';
import {
  type Decision,
  describeAction,
  InputError,
  IntegrityError,
  type Memory,
  sameAction,
} from '@shadowright/core';
import type { VerifiedLicence } from '@shadowright/memory/portable';
import { type ChainRecord, classifyDigests, decisionsLeftOut } from '@shadowright/observer';
import type { Environment } from '@shadowright/shared';
import { Progress } from '../terminal.ts';

const NAMED = 3;
/** Memories that are compared at a time. */
const BATCH = 2000;

/** Throws unless the chain bears out every memory's decision, and has no other decision among them or after them. */
export async function verifyOnChain(
  env: Environment,
  {
    network,
    wallet,
    count,
    memories,
  }: Pick<VerifiedLicence, 'network' | 'wallet' | 'count'> & { memories: Iterable<Memory> },
): Promise<void> {
  const configured = env.SUI_NETWORK?.trim() || network;
  if (configured !== network)
    throw new InputError(`The licence is for ${network}, and SUI_NETWORK is ${configured}.`);
  const onNetwork = { ...env, SUI_NETWORK: network };
  using progress = new Progress();
  const claimed: Pick<Decision, 'seq' | 'digest' | 'checkpoint' | 'allowance'>[] = [];
  const batch: Memory[] = [];
  for (const memory of memories) {
    const { seq, digest, checkpoint, allowance } = memory;
    claimed.push({ seq, digest, checkpoint, allowance });
    if (batch.push(memory) < BATCH && claimed.length < count) continue;
    const before = claimed.length - batch.length;
    await compare(onNetwork, batch.splice(0), (done) =>
      progress.update(`Checked ${before + done} of ${count} decisions`),
    );
  }
  progress.update('Looking for decisions that were left out');
  const { between, later } = await decisionsLeftOut(onNetwork, wallet, claimed);
  refuseIfAny(between.map(({ digest, before }) => `Transaction ${digest} belongs before memory ${before}.`));
  if (later) {
    throw new IntegrityError(
      `The file ends early: later decisions exist, beginning with transaction ${later}, and any of them may have revoked a licence. Its ${count} decisions are as the chain has them. Ask for a new export.`,
    );
  }
}

async function compare(
  env: Environment,
  memories: readonly Memory[],
  onProgress: (done: number) => void,
): Promise<void> {
  const records = await classifyDigests(
    env,
    memories.map(({ digest }) => digest),
    { funder: memories[0]?.wallet, onProgress },
  );
  refuseIfAny(
    memories.flatMap((memory) => {
      const fault = faultIn(memory, records.get(memory.digest));
      return fault ? [`Memory ${memory.seq}: transaction ${memory.digest} ${fault}.`] : [];
    }),
  );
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
  const { sender, checkpoint, at, former } = record;
  const isAsBefore = former && sameAction(former.action, memory.action) && former.amount === memory.amount;
  const activity = isAsBefore ? former : record.activity;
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
