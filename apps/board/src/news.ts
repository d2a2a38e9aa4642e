import { Store } from './store.ts';

const SHOWN_MS = 6000;
/** A long sentence stays until it can have been read. */
const MS_PER_LETTER = 80;

export const news = new Store<string | null>(null);
let timer: number | undefined;

/** Says something aloud, and for a while in a corner. It is for a result whose cause has left the page. */
export function announce(sentence: string): void {
  news.set(sentence);
  clearTimeout(timer);
  timer = window.setTimeout(() => news.set(null), Math.max(SHOWN_MS, sentence.length * MS_PER_LETTER));
}
