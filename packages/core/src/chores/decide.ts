import type { Draft } from '../ledger/draft.ts';
import type { WalletState } from '../wallet/state.ts';
import { type Chore, choresOf } from './chores.ts';
import { missesAt } from './finding/evidence.ts';
import { stopsAt } from './finding/series.ts';
import { decideProgress, timetableOf } from './hand-over/progress.ts';

/** The next chore event that the memories call for. */
export function decideChores(state: WalletState): Draft | undefined {
  for (const [id, handOver] of Object.entries(state.ledger.handOvers)) {
    const draft = decideProgress(state, id, handOver);
    if (draft) return draft;
  }
  return decideAnnouncement(state, lastSeen(state));
}

/** The next chore event that the passing of time calls for. */
export function decideChoresOnTime(state: WalletState, now: number): Draft | undefined {
  const [first] = timetable(state);
  return first && first.at <= now ? first.draft : decideAnnouncement(state, Math.max(now, lastSeen(state)));
}

/** When `decideChoresOnTime` may next have an event, unless a memory or an event comes first. */
export function nextChoreEventAt(state: WalletState): number | null {
  const seen = lastSeen(state);
  const turningPoints = choresOf(state, seen).flatMap(({ found, standing }) => {
    if (!found) return [];
    const { series } = found;
    return standing.state === 'licensed' ? [missesAt(series), stopsAt(series)] : stopsAt(series);
  });
  const at = Math.min(
    ...turningPoints.filter((time) => time > seen),
    ...timetable(state).map((entry) => entry.at),
  );
  return Number.isFinite(at) ? at : null;
}

function lastSeen({ tally, ledger }: WalletState): number {
  return Math.max(tally.lastActivityAt ?? 0, ledger.choresAsOf);
}

function timetable({ ledger }: WalletState): ReturnType<typeof timetableOf> {
  return Object.entries(ledger.handOvers)
    .flatMap(([id, handOver]) => timetableOf(id, handOver))
    .sort((a, b) => a.at - b.at);
}

function decideAnnouncement(state: WalletState, asOf: number): Draft | undefined {
  const announced = state.ledger.chores;
  const chores = choresOf(state, asOf);
  for (const [id, { licensed }] of Object.entries(announced)) {
    const chore = chores.find((each) => each.id === id);
    if (licensed && chore?.standing.state !== 'licensed') {
      return { name: 'chore-revoked', chore: id, asOf, cause: causeOfRevocation(state, chore) };
    }
    if (!chore) return { name: 'chore-stopped', chore: id, asOf };
  }
  for (const { id: chore, found, handOver, standing } of chores) {
    const known = announced[chore];
    if (!known) return { name: 'chore-found', chore };
    if (!known.licensed && standing.state === 'licensed') return { name: 'chore-licensed', chore };
    if (!handOver && found.series.lastByAgent && found.series.anchor > known.doneAt) {
      return { name: 'chore-done', chore, dueAt: found.series.anchor, by: 'agent', handedOver: false };
    }
  }
  return undefined;
}

function causeOfRevocation(
  { tally }: WalletState,
  chore: Chore | undefined,
): Extract<Draft, { name: 'chore-revoked' }>['cause'] {
  if (tally.broken) return 'broken-history';
  if (chore?.standing.calls.at(-1) === true) return 'policy';
  return chore?.handOver?.lastMiss ?? 'miss';
}
