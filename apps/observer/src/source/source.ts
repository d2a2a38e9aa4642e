import type { Activity } from '@shadowright/core';
import type { RequestContext } from './purposes.ts';

/** The latest checkpoint that a source knows. */
export interface Head {
  checkpoint: number;
  at: number;
  epoch: number;
}

/** Asks for a wallet's transactions after a checkpoint; with null, for all that the source has. */
export interface Since {
  wallet: string;
  after: number | null;
}

export interface Classified {
  digest: string;
  sender: string;
  checkpoint: number;
  at: number;
  /** Undefined if the transaction is no decision. */
  activity: Activity | undefined;
}

/** A transaction's place on the chain. */
export interface Listed {
  digest: string;
  checkpoint: number;
}

export interface Readable extends Listed {
  /** Nothing of what the transaction did is shown before this is called. */
  read(context: RequestContext): Promise<Classified>;
}

/** A page of one wallet's transactions, in chain order. It can be short or empty while more remains. */
export interface Listing {
  transactions: Readable[];
  head: Head;
  /** The bound that was really used, which the source's history floor may have raised. */
  after: number | null;
  /** Undefined on the last page. */
  next: ((context: RequestContext) => Promise<Listing>) | undefined;
}

/** All that following needs from the chain. Failures are those of `errors.ts`. */
export interface Source {
  /** How many wallets one poll takes at the price of one. */
  readonly pollSize: number;
  /** The first page for each wallet, without contents. One wallet's failure leaves the others good. */
  poll(wallets: readonly Since[], context: RequestContext): Promise<(Listing | Error)[]>;
  /** As `poll`, for one wallet. */
  list(since: Since, context: RequestContext): Promise<Listing>;
  /** Large pages that bring the contents along, for a wallet with much to read. */
  history(since: Since, context: RequestContext): Promise<Listing>;
}

/** A poll lists this many transactions of a wallet. With more, `history` is cheaper. */
export const POLL_PAGE = 10;
/** A poll takes at most this many wallets. */
export const MAX_POLL_SIZE = 20;

export async function* pagesFrom(first: Listing, context: RequestContext): AsyncGenerator<Listing> {
  for (let page: Listing | undefined = first; page; page = await page.next?.(context)) yield page;
}
