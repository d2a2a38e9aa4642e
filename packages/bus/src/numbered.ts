import { setImmediate } from 'node:timers/promises';
import type { Bus } from './bus.ts';
import { type Fact, keyOf } from './topic.ts';

const MAX_BATCH = 64;

/**
 * A wallet's numbered facts after `after`, in order, up to the first that is missing or `through`.
 * It uses exact look-ups, which stay quick on a stream of any size where a wildcard does not.
 */
export async function* readNumbered<T extends object>(
  bus: Bus,
  topic: Fact<T>,
  wallet: string,
  after = 0,
  through = Number.POSITIVE_INFINITY,
): AsyncGenerator<T> {
  for (let next = after + 1; next <= through; ) {
    // With no end given, one look-up usually finds nothing new. Only then do the batches grow.
    const wanted = Number.isFinite(through) ? through - next + 1 : Math.max(1, 3 * (next - after - 1));
    const size = Math.min(wanted, MAX_BATCH);
    const batch = Array.from({ length: size }, (_, index) =>
      bus.get(topic, keyOf(wallet, next + index), { inPassing: true }),
    );
    for (const fact of await Promise.all(batch)) {
      if (!fact) return;
      yield fact;
    }
    next += size;
    // On the embedded bus a look-up never waits, and a long history would keep requests out.
    if (size === MAX_BATCH) await setImmediate();
  }
}

/** The number of a wallet's last fact, given that `known` exists (or is 0). */
export async function lastNumber<T extends object>(
  bus: Bus,
  topic: Fact<T>,
  wallet: string,
  known = 0,
): Promise<number> {
  const exists = async (seq: number): Promise<boolean> =>
    (await bus.get(topic, keyOf(wallet, seq))) !== undefined;
  let found = known;
  let step = 1;
  for (; await exists(found + step); step *= 2) found += step;
  for (step /= 2; step >= 1; step /= 2) if (await exists(found + step)) found += step;
  return found;
}

/** A wallet's numbered fact as soon as it is stored, or undefined if that takes longer than `timeoutMs`. */
export async function waitForNumbered<T extends object>(
  bus: Bus,
  topic: Fact<T>,
  wallet: string,
  seq: number,
  timeoutMs: number,
): Promise<T | undefined> {
  const key = keyOf(wallet, seq);
  const stored = await bus.get(topic, key);
  if (stored) return stored;
  const after = await bus.lastPosition(topic);
  // It may have been stored just before that position was read.
  const storedSince = await bus.get(topic, key);
  if (storedSince) return storedSince;
  const followUntil = AbortSignal.timeout(timeoutMs);
  for await (const entry of bus.read(topic, { after, under: wallet, followUntil })) {
    if (entry.key === key) return entry.value;
  }
  return undefined;
}
