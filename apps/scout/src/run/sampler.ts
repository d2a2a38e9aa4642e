import type { EventPage, EventWindow } from '@shadowright/shared';

/** About a month of mainnet. */
const LOOKBACK_CHECKPOINTS = 30 * 354_000;
const WINDOWS_PER_REQUEST = 20;
const SLICES = 9;
/** Short of a page's 50, since a slice that overflows costs another. */
const EVENTS_PER_SLICE = 40;
/** After this many requests in a row with nobody new, only the same bots are left. */
const MAX_FRUITLESS_REQUESTS = 8;

/**
 * Chooses which events to read, from the present backwards. Following cursors would take a request for each page,
 * so time is cut into windows that can be read side by side. Those beside the pages richest in new senders go first.
 */
export class Sampler {
  /** How many events each sender had. */
  readonly #seen = new Map<string, number>();
  readonly #known: ReadonlySet<string>;
  #unread: { window: EventWindow; priority: number; hasFailed?: true }[];
  #fruitless = 0;

  constructor(types: readonly string[], known: ReadonlySet<string>) {
    this.#known = known;
    this.#unread = types.map((type) => ({ window: { type, after: null, before: null }, priority: 1 }));
  }

  /** Those seen least come first: they are the likeliest to be people. */
  get senders(): string[] {
    return [...this.#seen].sort((a, b) => a[1] - b[1]).map(([sender]) => sender);
  }

  /** Empty once there is nothing more worth reading. */
  nextWindows(): EventWindow[] {
    if (this.#fruitless >= MAX_FRUITLESS_REQUESTS) return [];
    return this.#unread.slice(0, WINDOWS_PER_REQUEST).map(({ window }) => window);
  }

  /** Takes the pages for the first of `nextWindows`. */
  learn(head: number, pages: readonly (EventPage | null)[]): void {
    const seenBefore = this.#seen.size;
    const read = this.#unread.splice(0, pages.length);
    for (const [index, { window, priority, hasFailed }] of read.entries()) {
      const page = pages[index];
      if (!page) {
        if (!hasFailed) this.#unread.push({ window, priority, hasFailed: true });
        continue;
      }
      const before = this.#seen.size;
      for (const sender of page.senders) {
        if (!this.#known.has(sender)) this.#seen.set(sender, (this.#seen.get(sender) ?? 0) + 1);
      }
      const inherited = priority / 2 + this.#seen.size - before;
      this.#unread.push(
        ...remainsOf(window, page, head).map((slice) => ({ window: slice, priority: inherited })),
      );
    }
    this.#fruitless = this.#seen.size > seenBefore ? 0 : this.#fruitless + 1;
    this.#unread.sort((a, b) => b.priority - a.priority);
  }
}

/** What a page left unread of its window: slices that should each nearly fill a page, newest first, then the rest. */
function remainsOf({ type, ...window }: EventWindow, page: EventPage, head: number): EventWindow[] {
  if (!page.hasMore) return [];
  const floor = window.after ?? Math.max(0, head - LOOKBACK_CHECKPOINTS);
  const end = window.before ?? head + 1;
  // The oldest checkpoint may hold more events, so it is read again, unless that would make no headway.
  let before = Math.min((page.oldest ?? end) + 1, end - 1);
  const width = Math.ceil(((end - before) * EVENTS_PER_SLICE) / Math.max(1, page.senders.length));
  const slices: EventWindow[] = [];
  while (before - floor > 1) {
    const isRest = slices.length === SLICES || page.oldest === null;
    const after = isRest ? floor : Math.max(floor, before - width - 1);
    slices.push({ type, after, before });
    before = after + 1;
  }
  return slices;
}
