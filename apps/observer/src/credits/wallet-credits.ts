import type { RequestContext } from '../source/purposes.ts';
import type { Spending } from '../streams.ts';
import { LONGEST_MONTH_DAYS } from './shares.ts';

/** Half of the share is reserved, in equal parts for the wallets. The other half is a pool for whoever asks. */
const RESERVED = 0.5;
const POOL_FOR_ONE_WALLET = 0.5;
/** Of what a wallet's other callers have left. */
const FOR_ONE_CALLER = 0.75;
/** However small a wallet's reserve for the month, it may be drawn this many requests a day, enough to be of use. */
const FEWEST_REQUESTS_A_DAY = 8;

export interface Situation {
  /** The share's credits for the month. */
  credits: number;
  wallets: number;
  price: number;
  spending: Spending;
}

interface Today {
  fromPool: number;
  fromReserve: number;
  byCaller: Map<string, number>;
}

interface Balance {
  today: Today;
  reserveSpent: number;
  /** What the wallet may still draw today. */
  inPool: number;
  inReserve: number;
}

/** Divides a share among wallets and their callers, so that none of them can leave another without. */
export class WalletCredits {
  readonly #today = new Map<string | undefined, Today>();
  readonly #reserveSpent = new Map<string | undefined, number>();
  #poolSpent: number;
  #dayFrom: number;
  #monthFrom: number;

  /** Who spent what is not stored, so after a restart all of the day's spending counts against the pool. */
  constructor(spending: Spending, spentToday: number) {
    this.#poolSpent = spentToday;
    this.#dayFrom = spending.dayFrom;
    this.#monthFrom = spending.monthFrom;
  }

  /** Whose credits one more request would overdraw, if anyone's. */
  overdrawn(context: RequestContext, situation: Situation): 'wallet' | 'caller' | undefined {
    const { today, inPool, inReserve } = this.#balance(context, situation);
    if (Math.max(inPool, inReserve) < situation.price) return 'wallet';
    if (context.caller === undefined) return undefined;
    const spent = today.byCaller.get(context.caller) ?? 0;
    return spent + situation.price > FOR_ONE_CALLER * (spent + inPool + inReserve) ? 'caller' : undefined;
  }

  /** Counts one request, or says whose credits it would overdraw. */
  take(context: RequestContext, situation: Situation): 'wallet' | 'caller' | undefined {
    const whose = this.overdrawn(context, situation);
    if (whose) return whose;
    const { wallet, caller } = context;
    const { price } = situation;
    const { today, inPool, reserveSpent } = this.#balance(context, situation);
    if (caller !== undefined) today.byCaller.set(caller, (today.byCaller.get(caller) ?? 0) + price);
    this.#today.set(wallet, today);
    if (inPool >= price) {
      today.fromPool += price;
      this.#poolSpent += price;
    } else {
      today.fromReserve += price;
      this.#reserveSpent.set(wallet, reserveSpent + price);
    }
    return undefined;
  }

  #balance({ wallet, purpose }: RequestContext, { credits, wallets, price, spending }: Situation): Balance {
    this.#renew(spending);
    const today = this.#today.get(wallet) ?? {
      fromPool: 0,
      fromReserve: 0,
      byCaller: new Map<string, number>(),
    };
    const reserveSpent = this.#reserveSpent.get(wallet) ?? 0;

    const pool = (credits * (1 - RESERVED)) / LONGEST_MONTH_DAYS;
    const inPool = Math.max(0, Math.min(pool - this.#poolSpent, pool * POOL_FOR_ONE_WALLET - today.fromPool));
    // Anyone can try to sign in as a wallet, so that never draws on its reserve.
    const reserve = wallet && purpose !== 'sign-in' ? (credits * RESERVED) / Math.max(1, wallets) : 0;
    const reserveADay = Math.max(reserve / LONGEST_MONTH_DAYS, FEWEST_REQUESTS_A_DAY * price);
    const inReserve = Math.max(0, Math.min(reserve - reserveSpent, reserveADay - today.fromReserve));
    return { today, reserveSpent, inPool, inReserve };
  }

  #renew({ dayFrom, monthFrom }: Spending): void {
    if (monthFrom > this.#monthFrom) this.#reserveSpent.clear();
    if (dayFrom > this.#dayFrom) {
      this.#today.clear();
      this.#poolSpent = 0;
    }
    this.#dayFrom = dayFrom;
    this.#monthFrom = monthFrom;
  }
}
