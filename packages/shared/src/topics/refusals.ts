import { type Bus, defineNote } from '@shadowright/bus';
import { digestSchema, sha256, timeSchema } from '@shadowright/core';
import { z } from 'zod';

/** A wallet's refusals are spread over this many notes of this many each, so junk at any rate takes bounded room. */
const NOTES = 256;
const PER_NOTE = 16;

const refusalSchema = z.object({
  digest: digestSchema,
  /** `approved` takes a refusal back: the owner has made the bytes their own. */
  verdict: z.enum(['ask', 'deny', 'approved']),
  at: timeSchema,
});
export type Refusal = z.infer<typeof refusalSchema>;

/** Key: `<wallet>.<part of the digest's hash>`. Stored before a refusal leaves, so that the judge knows if it is ignored. */
export const refusals = defineNote('refusal', z.object({ latest: z.array(refusalSchema) }));

function keyFor(wallet: string, digest: string): string {
  return `${wallet}.${Number.parseInt(sha256(digest).slice(0, 4), 16) % NOTES}`;
}

export async function findRefusal(bus: Bus, wallet: string, digest: string): Promise<Refusal | undefined> {
  return (await bus.get(refusals, keyFor(wallet, digest)))?.latest.find(
    (refusal) => refusal.digest === digest,
  );
}

/** Stores what `change` makes of the digest's entry, unless that is nothing. */
export async function updateRefusal(
  bus: Bus,
  wallet: string,
  digest: string,
  change: (known: Refusal | undefined) => Omit<Refusal, 'digest'> | undefined,
): Promise<void> {
  const key = keyFor(wallet, digest);
  const latest = (await bus.get(refusals, key))?.latest ?? [];
  const changed = change(latest.find((refusal) => refusal.digest === digest));
  if (!changed) return;
  const others = latest.filter((refusal) => refusal.digest !== digest);
  await bus.put(refusals, key, { latest: [...others, { ...changed, digest }].slice(-PER_NOTE) });
}
