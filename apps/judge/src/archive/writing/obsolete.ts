import { DAY, HOUR } from '@shadowright/core';
import { type ListedNamespace, overlap, segmentOf } from '@shadowright/memory';
import type { Blob } from '@shadowright/shared';
import type { Holdings } from '../holdings.ts';

/** A restore that is under way may still be reading the old copy. */
const GRACE_MS = DAY;
/** The items of one write land within this of each other. */
const SAME_WRITE_MS = 2 * HOUR;

export interface WalletOnWalrus {
  holdings: Holdings;
  namespaces: readonly ListedNamespace[];
  now: number;
  isAccountFull: boolean;
}

/** Whether a restore would lose nothing if this namespace were forgotten. */
export function isObsolete(listed: ListedNamespace, wallet: WalletOnWalrus): boolean {
  const { holdings, namespaces, now, isAccountFull } = wallet;
  const isWrittenTo = holdings.underWay
    .values()
    .some((item) => item.kind === listed.kind && overlap(item, listed));
  if (isWrittenTo || isInUse(listed, holdings)) return false;

  const blobs = [...listed.blobs.values()];
  // Lapsed blobs show a restore that something is lost, so they stay until they are replaced or in the way.
  if (isAccountFull && blobs.every(({ goneAt }) => goneAt <= now)) return true;

  const newest = Math.max(...blobs.map(({ storedAt }) => storedAt));
  const isSound = ({ id, storedAt, expiresAt }: Blob): boolean =>
    expiresAt > now &&
    (listed.kind !== 'mark' || storedAt > newest + SAME_WRITE_MS) &&
    namespaces.some((other) => other.blobs.has(id));
  const replacements = currentCopies(listed, holdings);
  // A restore follows each era back to the one before, so an era stays while an earlier one is needed.
  const isLink = (): boolean =>
    namespaces.some((other) => other.era.at < listed.era.at && isInUse(other, holdings));
  return (
    (listed.kind === 'controls' || holdings.hasStored(listed)) &&
    replacements.some(({ storedAt }) => isAccountFull || now - storedAt >= GRACE_MS) &&
    replacements.every(isSound) &&
    !isLink()
  );
}

function isInUse(listed: ListedNamespace, holdings: Holdings): boolean {
  return currentCopies(listed, holdings).some(({ id }) => listed.blobs.has(id));
}

/** The newest copies of what this namespace is for, wherever they are. */
function currentCopies(listed: ListedNamespace, holdings: Holdings): Blob[] {
  if (listed.kind === 'controls') return holdings.controls ? [holdings.controls] : [];
  return holdings.copiesIn(segmentOf(listed.from)).filter((copy) => overlap(copy, listed));
}
