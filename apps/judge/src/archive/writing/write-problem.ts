import { setAside } from '@shadowright/bus';
import { plainText } from '@shadowright/core';
import { outbox } from '../../streams.ts';
import type { Archive } from '../archive.ts';
import { failureKindOf } from './write-backoff.ts';

const KEY = 'archive.writes';
/** Fewer failures than this in a row pass by themselves, as a rule. */
const REPORT_AFTER = 3;

/** Gives the relayer's reason for failing a whole batch in the log and, unless it may pass, in the status. */
export async function reportFailure({ bus, clock, log, backoff }: Archive, error: string): Promise<void> {
  const isFull = failureKindOf(error) === 'quota';
  const advice = isFull
    ? " The account is full: have the relayer's operator raise its quota, or forget wallets. Until then, new memories are on the bus alone."
    : '';
  const reason = `Walrus Memory failed a write: "${plainText(error.slice(0, 300))}".${advice}`;
  log.warn(reason);
  if (!isFull && backoff.failures < REPORT_AFTER) return;
  await bus.put(setAside, KEY, {
    consumer: 'archive',
    kind: outbox.kind,
    key: 'writes',
    reason,
    at: clock.now(),
  });
}

export async function clearFailure({ bus }: Archive): Promise<void> {
  if (await bus.get(setAside, KEY)) await bus.remove(setAside, KEY);
}
