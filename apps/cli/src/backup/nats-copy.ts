import { readdirSync } from 'node:fs';
import { LEASES, type Stream } from '@shadowright/bus';
import { connectNats, type NatsOptions, StreamSnapshots } from '@shadowright/bus/nats';
import { InputError } from '@shadowright/core';
import { recoveries } from '@shadowright/permits/streams';
import { decisions, lessons, origins, permitEvents, seals } from '@shadowright/shared';
import { STREAMS } from '../access/catalogue.ts';
import { type BusCopy, markAsBackup } from './bus-copy.ts';

/** A running service renews its lease every two seconds, always one term ahead. */
const LEASE_IS_RECENT_MS = 5000;

/**
 * NATS copies one stream at a time. So that nothing in a backup refers to what it lacks, notes come first, and each kind of
 * fact before those that it follows from. Consumers are left out: every message is handled again, which is harmless.
 */
const FACTS_IN_ORDER: Stream[] = [permitEvents, seals, lessons, decisions];
const rankOf = (stream: Stream): number => {
  if (stream.keeps === 'notes') return -1;
  if (FACTS_IN_ORDER.includes(stream)) return FACTS_IN_ORDER.indexOf(stream);
  return FACTS_IN_ORDER.length + Number(stream === origins);
};
const COPIED = STREAMS.filter((stream) => stream !== LEASES).toSorted((a, b) => rankOf(a) - rankOf(b));

export function natsCopy(options: NatsOptions): BusCopy {
  return {
    kind: 'nats',

    async save(folder) {
      await using snapshots = await StreamSnapshots.connect(options);
      if (!(await snapshots.describe(origins))) {
        throw new InputError(`There is nothing to back up: NATS has no streams for ${options.network}.`);
      }
      for (const stream of COPIED) if (await snapshots.describe(stream)) await snapshots.save(stream, folder);
    },

    async restore(folder, aside) {
      await using snapshots = await StreamSnapshots.connect(options);
      const lastLease = (await snapshots.describe(LEASES))?.state.last_ts;
      if (lastLease && Date.now() - Date.parse(lastLease) < LEASE_IS_RECENT_MS) {
        throw new InputError(
          'Services are using this NATS. Stop them, wait a few seconds, and run this again.',
        );
      }
      if (!readdirSync(folder).includes(`${origins.kind}.json`))
        throw new InputError('The backup is incomplete.');
      const present: Stream[] = [];
      for (const stream of COPIED) if (await snapshots.describe(stream)) present.push(stream);
      for (const stream of present) await snapshots.save(stream, aside);
      for (const stream of present) await snapshots.delete(stream);

      const restore = async (stream: Stream): Promise<void> => {
        if (snapshots.isSaved(stream, folder)) await snapshots.restore(stream, folder);
      };
      // The mark comes first, so that wallets are paused even if the rest fails halfway.
      await restore(recoveries);
      const transport = await connectNats(options);
      try {
        await markAsBackup(transport);
        for (const stream of COPIED.filter((stream) => stream !== recoveries)) {
          await restore(stream);
          await transport.prepare(stream);
        }
      } finally {
        await transport.close();
      }
    },
  };
}
