import { DAY, messageOf } from '@shadowright/core';
import { type Origin, origins, permitEvents, type ServiceContext } from '@shadowright/shared';
import PQueue from 'p-queue';
import type { Needs } from '../parts.ts';
import { RECOVERY_KEY, type Recovery, recoveries } from './streams.ts';
import { Witness } from './witness.ts';

/** A wallet that is added this soon after a recovery may be one whose limits were lost with the rest of it. */
const ALSO_PAUSES_FOR_MS = 7 * DAY;
const WALLETS_AT_ONCE = 256;

const CAUSES: Record<Recovery['cause'], string> = {
  backup: 'The data is from a backup or a copy',
  'lost-data': 'The bus has lost data since the last run',
};

/** Finds out whether the bus has gone back since the last run, and gives the latest time that it did. */
export async function openRecovery(context: ServiceContext): Promise<Recovery | undefined> {
  const { bus, clock, log } = context;
  const witness = openWitness(context);
  const position = await bus.lastPosition(permitEvents);
  let recovery = await bus.get(recoveries, RECOVERY_KEY);
  const cause = recovery?.stage === 'due' ? recovery.cause : witness && causeOfDoubt(witness, position);
  if (cause) {
    recovery = { cause, stage: 'pausing', at: Math.max(clock.now(), (recovery?.at ?? 0) + 1) };
    await bus.put(recoveries, RECOVERY_KEY, recovery);
    log.warn(
      `${CAUSES[cause]}, so every wallet is paused. Check each one's policy and agents, then resume it.`,
    );
  }
  if (witness) keepWitness(context, witness, position);
  return recovery;
}

/** The recovery that this wallet must be paused for, if any. */
export function recoveryOf(origin: Origin, latest: Recovery | undefined): Recovery | undefined {
  return latest && origin.at <= latest.at + ALSO_PAUSES_FOR_MS ? latest : undefined;
}

/** A wallet counts as paused from the start. This writes it into every ledger, so that the owners are told. */
export function announceRecovery({ bus, recovery, wallets }: Needs<'bus' | 'recovery' | 'wallets'>): void {
  if (recovery?.stage !== 'pausing') return;
  bus.untilDone('announce-recovery', async () => {
    const addresses = await Array.fromAsync(bus.read(origins), ({ key }) => key);
    await new PQueue({ concurrency: WALLETS_AT_ONCE }).addAll(
      addresses.map((address) => async () => {
        bus.signal.throwIfAborted();
        await (await wallets.find(address))?.settle();
      }),
    );
    await bus.put(recoveries, RECOVERY_KEY, { ...recovery, stage: 'done' });
  });
}

function causeOfDoubt(witness: Witness, position: number): Recovery['cause'] | undefined {
  if (witness.position > position) return 'lost-data';
  return witness.isCopy ? 'backup' : undefined;
}

function openWitness({ witnessFile, log }: ServiceContext): Witness | undefined {
  try {
    return witnessFile === undefined ? undefined : new Witness(witnessFile);
  } catch (error) {
    log.warn(
      `A loss of the bus's data would go unnoticed. Give DATA_DIR a folder that can be written. ${messageOf(error)}`,
    );
    return undefined;
  }
}

function keepWitness({ bus }: ServiceContext, witness: Witness, from: number): void {
  let position = from;
  witness.open(position);
  bus.untilDone('keep-witness', async () => {
    try {
      for await (const entry of bus.read(permitEvents, { after: position, followUntil: bus.signal })) {
        position = entry.position;
        witness.note(position);
      }
    } finally {
      if (bus.signal.aborted) witness.close(position);
    }
  });
}
