import type { Activity } from '@shadowright/core';
import type { SuiTransaction } from '@shadowright/sui';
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
  /** Transactions that use one of these allowances are listed too, whoever sent them. */
  allowances: readonly string[];
}

export interface Classified {
  digest: string;
  sender: string;
  checkpoint: number;
  at: number;
  /** Undefined if the transaction is no decision. */
  activity: Activity | undefined;
  /** What version 0.1 made of it, where that differs. */
  former?: Activity;
}

export interface Read extends Classified {
  /** As the chain has it. For a spend from the wallet's allowance, `sender` above is the wallet, and here the spender. */
  transaction: SuiTransaction;
}

/** A transaction's place on the chain. */
export interface Listed {
  digest: string;
  checkpoint: number;
}

export interface Readable extends Listed {
  /** Nothing of what the transaction did is shown before this is called. */
  read(context: RequestContext): Promise<Read>;
}

/** A page of one wallet's transactions, in chain order. It can be short or empty while more remains. */
export interface Listing {
  transactions: Readable[];
  head: Head;
  /** The bound that was really used, which the source's history floor may have raised. */
  after: number | null;
  /** Those that it covers. */
  allowances: readonly string[];
  /** Undefined on the last page. */
  next: ((context: RequestContext) => Promise<Listing>) | undefined;
}

/** All that following needs from the chain. Failures are those of `errors.ts`. */
export interface Source {
  /** How many listings one poll takes at the price of one. */
  readonly pollSize: number;
  /** The first page for each wallet, without contents. One wallet's failure leaves the others good. */
  poll(wallets: readonly Since[], context: RequestContext): Promise<(Listing | Error)[]>;
  /** As `poll`, for one wallet. */
  list(since: Since, context: RequestContext): Promise<Listing>;
  /** Large pages that bring the contents along, for a wallet with much to read. */
  history(since: Since, context: RequestContext): Promise<Listing>;
}

/** The allowances that wallets fund. Their spends are not among a wallet's own transactions. */
export interface FollowedAllowances {
  followed(wallet: string): readonly string[];
  funderOf(id: string): string | undefined;
  isEmpty(): boolean;
  /** Before a wallet's first listing. One that was restored goes on from after the making of its allowances. */
  recover(wallet: string): Promise<void>;
  /** Hears of each transaction in chain order, before its decision is published, and perhaps more than once. */
  notice(wallet: string, transaction: SuiTransaction): Promise<void>;
}

/** Who acted in a checkpoint. */
export interface CheckpointSummary {
  checkpoint: number;
  senders: string[];
  /** The objects that changed, if they were asked for. */
  objects: string[];
}

/** All that a stream can tell following. It only says whom to poll, so it can delay a decision and never change one. */
export interface StreamSubscriber {
  needsObjects(): boolean;
  /** From now on no checkpoint is left out. Earlier ones may have been. */
  onStart(): void;
  /** Gives the watched wallets that the checkpoint concerns. */
  onCheckpoint(summary: CheckpointSummary): string[];
  onStop(): void;
}

/** A poll lists this many transactions of a wallet. With more, `history` is cheaper. */
export const POLL_PAGE = 10;
/** A poll takes at most this many listings: one for each wallet, and one for each allowance. */
export const MAX_POLL_SIZE = 20;

export async function* pagesFrom(first: Listing, context: RequestContext): AsyncGenerator<Listing> {
  for (let page: Listing | undefined = first; page; page = await page.next?.(context)) yield page;
}
