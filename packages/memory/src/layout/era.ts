import type { Origin } from '@shadowright/shared';

/** The time in which one installation, or one bus, kept a wallet. */
export interface Era {
  at: number;
  /** The first memory of its own. */
  start: number;
  /** The era that it took the earlier memories from, or 0. */
  follows: number;
}

/** Only a restore builds on what Walrus has. An import brings its whole history along. */
export function eraOf({ at, source, inherited, follows = 0 }: Origin): Era {
  return { at, start: source === 'restore' ? inherited + 1 : 1, follows };
}

export function latestEra(places: readonly { era: Era }[]): Era | undefined {
  return places.reduce<Era | undefined>(
    (latest, { era }) => (latest && latest.at > era.at ? latest : era),
    undefined,
  );
}

/**
 * The last memory that counts from each era, by its `at`. History is the latest era and those that it follows,
 * each up to where the next began, so a write that lands late changes nothing.
 */
export function lastMemoryByEra(places: readonly { era: Era }[]): Map<number, number> {
  const eras = new Map(places.map(({ era }) => [era.at, era]));
  const limits = new Map<number, number>();
  let limit = Number.POSITIVE_INFINITY;
  for (let era = latestEra(places); era && !limits.has(era.at); era = eras.get(era.follows)) {
    limits.set(era.at, limit);
    limit = Math.min(limit, era.start - 1);
  }
  return limits;
}
