import type { EventPage, EventWindow } from '@shadowright/shared';

/** About a month of mainnet. */
const LOOKBACK_CHECKPOINTS = 30 * 354_000;
const WINDOWS_PER_REQUEST = 20;

/**
 * Chooses which events to read. The latest events of a busy protocol are all from the same few bots, so paging
 * back finds nobody new. Instead, what is left of each window is cut in two, and the windows that come from the
 * richest pages are read first.
 */
export class Sampler {
  /** How many events each sender had. */
  readonly #seen = new Map<string, number>();
  readonly #known: ReadonlySet<string>;
  #unread: { window: EventWindow; promise: number }[];

  constructor(types: readonly string[], known: ReadonlySet<string>) {
    this.#known = known;
    this.#unread = types.map((type) => ({ window: { type, after: null, before: null }, promise: 1 }));
  }

  /** Those seen least come first: they are the likeliest to be people. */
  get senders(): string[] {
    return [...this.#seen].sort((a, b) => a[1] - b[1]).map(([sender]) => sender);
  }

  /** Empty once every recent event has been read. */
  nextWindows(): EventWindow[] {
    return this.#unread.slice(0, WINDOWS_PER_REQUEST).map(({ window }) => window);
  }

  /** Takes the pages for the first of `nextWindows`. */
  learn(head: number, pages: readonly EventPage[]): void {
    const read = this.#unread.splice(0, pages.length);
    for (const [index, { window, promise }] of read.entries()) {
      const page = pages[index] as EventPage;
      const before = this.#seen.size;
      for (const sender of page.senders) {
        if (!this.#known.has(sender)) this.#seen.set(sender, (this.#seen.get(sender) ?? 0) + 1);
      }
      const inherited = promise / 2 + this.#seen.size - before;
      this.#unread.push(
        ...remainsOf(window, page, head).map((half) => ({ window: half, promise: inherited })),
      );
    }
    this.#unread.sort((a, b) => b.promise - a.promise);
  }
}

function remainsOf({ type, ...window }: EventWindow, page: EventPage, head: number): EventWindow[] {
  const after = window.after ?? Math.max(0, head - LOOKBACK_CHECKPOINTS);
  // The oldest checkpoint may hold more events, so it is read again, unless that would make no headway.
  const before = Math.min((page.oldest ?? head) + 1, (window.before ?? head + 1) - 1);
  if (!page.hasMore) return [];
  const middle = Math.floor((after + before) / 2);
  const halves = [
    { type, after: middle, before },
    { type, after, before: middle + 1 },
  ];
  return halves.filter((half) => half.before - half.after > 1);
}
