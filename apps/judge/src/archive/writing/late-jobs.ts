import { HOUR } from '@shadowright/core';
import { RelayerClient, shortestLifeMs } from '@shadowright/memory';
import type { Archive } from '../archive.ts';
import type { Sending } from './sending.ts';
import { failureKindOf } from './write-backoff.ts';
import { reportFailure } from './write-problem.ts';

/** The listing confirms a write at no cost. Asking for a job's status costs a point, so it waits for this many polls. */
export const LATE_POLLS = 24;
const GIVE_UP_MS = HOUR;

/** Asks for the status of a write's jobs, which alone shows a failure. Each wait is three times as long as the last. */
export async function askIfLate(archive: Archive, sending: Sending): Promise<void> {
  const { clock, relayer, lease, settings, network, log, backoff } = archive;
  const { batch, summarisedBytes, askedAt } = sending;
  const now = clock.now();
  const acceptedAt = batch.accepted?.at ?? now;
  const waitMs = Math.min(Math.max(LATE_POLLS * settings.pollMs, 3 * (askedAt - acceptedAt)), GIVE_UP_MS);
  if (now - acceptedAt < waitMs || relayer.budget.waitMs('confirm', 1) > 0) return;
  const jobs = sending.openJobs();
  const statuses = await new RelayerClient(relayer, 'confirm', lease).jobs([...jobs.keys()]);
  sending.askedAt = now;

  const failed = statuses.filter(({ status }) => status === 'failed');
  if (failed.length === batch.parcels.length) {
    const reason = failed[0]?.error ?? 'no reason given';
    backoff.failed({ plannedAt: batch.plannedAt, summarisedBytes }, failureKindOf(reason), now);
    sending.abandon(now);
    return reportFailure(archive, reason);
  }
  for (const [id, item] of jobs) {
    const {
      status = 'not_found',
      blob_id: blobId,
      error,
    } = statuses.find(({ job_id }) => job_id === id) ?? {};
    if (status === 'done' && blobId) {
      sending.end(item, {
        id,
        blobId,
        storedAt: acceptedAt,
        expiresAt: acceptedAt + shortestLifeMs(network),
      });
    } else if (['done', 'failed', 'not_found'].includes(status) || now - acceptedAt >= GIVE_UP_MS) {
      log.warn(
        { wallet: item.wallet, seq: item.from, status, error },
        'A write stored nothing, and is made again.',
      );
      sending.end(item);
    }
  }
}
