import { firstWhere, type SenderHistory } from '../chain/history.ts';
import type { Place } from '../chain/transaction-store.ts';
import { type Connection, fromCursor, type PageArguments, pageOf, toCursor } from './paging.ts';
import { chargeRichQuery, failure, type Request } from './request.ts';

const FLOOR_STEP = 1000;

export interface Bounds {
  afterCheckpoint?: number | null;
  atCheckpoint?: number | null;
  beforeCheckpoint?: number | null;
}

export const BOUNDS = ['afterCheckpoint', 'atCheckpoint', 'beforeCheckpoint'];

/** Chain order. `part` is an event's index in its transaction. */
type Position = [checkpoint: number, sender: string, index: number, part: number];

interface Hit extends Place {
  position: Position;
}

interface Scan {
  what: 'transactions' | 'events';
  histories: readonly SenderHistory[];
  bounds: Bounds;
  /** Which parts of a transaction are wanted. */
  parts(history: SenderHistory, index: number): number[];
  view(place: Place, part: number): unknown;
}

function compare(a: Position, b: Position): number {
  return a[0] - b[0] || Number(a[1] > b[1]) - Number(a[1] < b[1]) || a[2] - b[2] || a[3] - b[3];
}

function isPosition(json: unknown): json is Position {
  return (
    Array.isArray(json) &&
    json
      .slice(0, 4)
      .map((part) => typeof part)
      .join() === 'number,string,number,number'
  );
}

/** The checkpoints that a filter leaves, both ends included. */
export function checkpointRange(bounds: Bounds, head: number): [number, number] {
  const { afterCheckpoint: after, atCheckpoint: at, beforeCheckpoint: before } = bounds;
  return [Math.max((after ?? -1) + 1, at ?? 0), Math.min((before ?? Infinity) - 1, at ?? head, head)];
}

/** One page of a listing across histories, with the floor and the faults of a real scan. */
export function scan(listing: Scan, args: PageArguments, request: Request): Connection {
  const { conditions } = request;
  const { faults } = conditions;
  chargeRichQuery(request);
  const { size, backwards } = pageOf(args, conditions.limits.pageSize);
  const [asked, highest] = checkpointRange(listing.bounds, request.head);
  const lowest = conditions.olderServer ? Math.max(asked, conditions.floor) : asked;
  const after = args.after ? fromCursor(args.after, isPosition) : undefined;
  const before = args.before ? fromCursor(args.before, isPosition) : undefined;
  const ends: [Position, Position] = [
    after && after[0] >= lowest ? after : [lowest, '', 0, 0],
    before && before[0] <= highest ? before : [highest + 1, '', 0, 0],
  ];

  const fail = (cause: string): Error =>
    failure('INTERNAL_SERVER_ERROR', `Failed to list ${listing.what}`, { chain: [cause] });
  if (faults.strikes('movingFloor')) conditions.floor += FLOOR_STEP;
  if (ends[0][0] < conditions.floor)
    throw fail(
      `OutOfRange: requested data below earliest available; lowest available checkpoint is ${conditions.floor}`,
    );
  if (faults.strikes('partialError')) throw fail('Unavailable: the ledger service did not answer');

  const hits = [...hitsBetween(listing, ends, backwards).take(size + 1)];
  let length = Math.min(size, hits.length);
  if (length > 1 && faults.strikes('shortPage')) length = 1 + Math.floor(faults.draw() * (length - 1));
  if (length > 0 && faults.strikes('emptyPage')) length = 0;
  const page = backwards ? hits.slice(0, length).reverse() : hits.slice(0, length);
  const more = hits.length > length;

  // A scan that found nothing has still moved, so its cursor is a new one.
  const stoppedAt =
    more && length === 0 ? toCursor([...ends[backwards ? 1 : 0].slice(0, 4), faults.draw()]) : null;
  const cursorOf = (hit: Hit | undefined): string | null => (hit ? toCursor(hit.position) : stoppedAt);
  const nodes = page.map((hit) => listing.view(hit, hit.position[3]));
  return {
    pageInfo: {
      hasNextPage: backwards ? before !== undefined : more,
      hasPreviousPage: backwards ? more : after !== undefined,
      startCursor: cursorOf(page[0]),
      endCursor: cursorOf(page.at(-1)),
    },
    nodes,
    edges: () => page.map((hit, index) => ({ cursor: toCursor(hit.position), node: nodes[index] })),
  };
}

/** The hits strictly between two positions, from the end that the page starts at. */
function* hitsBetween(listing: Scan, [low, high]: [Position, Position], backwards: boolean): Generator<Hit> {
  const walks = listing.histories.map((history) => walk(history, [low, high], backwards));
  for (const { history, index, position: start } of merged(walks, backwards ? -1 : 1)) {
    const wanted = listing.parts(history, index);
    for (const part of backwards ? wanted.toReversed() : wanted) {
      const position: Position = [start[0], history.sender, index, part];
      if (compare(position, low) > 0 && compare(position, high) < 0) yield { history, index, position };
    }
  }
}

/** All the walks in step, so that no history is read further than the page reaches. */
function* merged(walks: Iterator<Hit, void>[], direction: 1 | -1): Generator<Hit> {
  /** Nearest last. */
  const fronts: { hit: Hit; rest: Iterator<Hit, void> }[] = [];
  const advance = (rest: Iterator<Hit, void>): void => {
    const hit = rest.next().value;
    if (!hit) return;
    const isNearer = (at: number): boolean =>
      direction * compare((fronts[at]?.hit ?? hit).position, hit.position) < 0;
    fronts.splice(firstWhere(fronts.length, isNearer), 0, { hit, rest });
  };
  walks.forEach(advance);
  for (let front = fronts.pop(); front; front = fronts.pop()) {
    yield front.hit;
    advance(front.rest);
  }
}

/** One history's transactions that may have a part between two positions. */
function* walk(
  history: SenderHistory,
  [low, high]: [Position, Position],
  backwards: boolean,
): Generator<Hit, void> {
  const at = (index: number, part: number): Position => [
    history.checkpoint(index),
    history.sender,
    index,
    part,
  ];
  const start = backwards
    ? firstWhere(history.length, (index) => compare(at(index, 0), high) >= 0) - 1
    : firstWhere(history.length, (index) => compare(at(index, Number.MAX_SAFE_INTEGER), low) > 0);
  for (let index = start; index >= 0 && index < history.length; index += backwards ? -1 : 1) {
    const position = at(index, 0);
    if (position[0] < low[0] || position[0] > high[0]) return;
    yield { history, index, position };
  }
}
