import { DAY, HOUR } from '@shadowright/core';
import { type Charge, PURPOSES, type Purpose } from '../gateway/errand.ts';
import { OverBudgetError } from '../gateway/errors.ts';
import { MAX_LISTINGS } from '../gateway/operation.ts';
import type { Settings } from '../settings.ts';
import type { Spending } from '../streams.ts';
import { billingMonth } from './calendar.ts';
import type { Ledger } from './ledger.ts';
import { describeRation, rationOf, SHARES, type Share, spentOn } from './shares.ts';
import { total } from './spending.ts';

/** Idle rounds take this much of the pace. The rest is for reads and bursts. */
const IDLE_PART = 0.75;
/** Idle rounds leave half of the rate limit to other work. */
const IDLE_PART_OF_RATE = 0.5;
/** Pace that went unused is saved up for this long. */
const SAVINGS_MS = 6 * HOUR;

/** What recurs for as long as wallets are watched. Look-ups come in a rush during a backfill, and only once. */
const PACED = new Set<Purpose>(['poll', 'read', 'hello']);

/** Decides what may be spent, and how often polls can be afforded. */
export class Budget {
  readonly #ledger: Pick<Ledger, 'book' | 'spend'>;
  readonly #settings: Settings;
  readonly #price: number;
  readonly #byWallet = new Map<Share, { from: number; spent: Map<string, number> }>();
  /** At the affordable pace, the polls and reads so far would have lasted until this time. */
  #paidUntil = 0;

  /** `price` is the credits for one request: zero on an endpoint that does not charge. */
  constructor(ledger: Pick<Ledger, 'book' | 'spend'>, settings: Settings, price: number) {
    this.#ledger = ledger;
    this.#settings = settings;
    this.#price = price;
  }

  readonly charge: Charge = async ({ purpose, wallet }) => {
    if (this.#price === 0) return;
    const { book } = this.#ledger;
    const { share } = PURPOSES[purpose];
    const exhaustion = this.#exhaustion(share, book);
    if (exhaustion) throw exhaustion;
    if (wallet) {
      const spent = this.#spentByWallet(share, book);
      const sum = (spent.get(wallet) ?? 0) + this.#price;
      const allowance = rationOf(share, this.#settings.TATUM_MONTHLY_CREDITS) * SHARES[share].perWallet;
      if (sum > allowance)
        throw this.#refusal(`This wallet's ${describeRation(share, allowance)}`, SHARES[share].period, book);
      spent.set(wallet, sum);
    }
    if (PACED.has(purpose)) {
      this.#paidUntil = Math.max(this.#paidUntil, book.at - SAVINGS_MS) + this.#msPerRequest(book);
    }
    await this.#ledger.spend(purpose, this.#price);
  };

  /** Set while not even a poll can be paid for, as after the budget was lowered. */
  get problem(): OverBudgetError | undefined {
    return this.#exhaustion('watching', this.#ledger.book);
  }

  /** The time between two polls of an idle wallet, with this many watched. */
  idleDelayMs(wallets: number): number {
    const { POLL_IDLE_MS, TATUM_REQUESTS_PER_SECOND } = this.#settings;
    const withinRate = 1000 / TATUM_REQUESTS_PER_SECOND / IDLE_PART_OF_RATE;
    const withinCredits = this.#msPerRequest(this.#ledger.book) / IDLE_PART;
    const requests = Math.ceil(wallets / MAX_LISTINGS);
    return Math.ceil(Math.max(POLL_IDLE_MS, requests * Math.max(withinRate, withinCredits)));
  }

  /** When the next poll can be afforded. A burst poll leaves half of the savings for the idle rounds. */
  affordableAt(poll: 'idle' | 'burst'): number {
    if (this.#price === 0) return 0;
    return this.#paidUntil + (poll === 'burst' ? SAVINGS_MS / 2 : 0);
  }

  /** An even pace through the month, and slower if less than that is left. Never faster, in case the renewal day is wrong. */
  #msPerRequest(book: Spending): number {
    if (this.#price === 0) return 0;
    const { from, renewsAt } = billingMonth(book.at, this.#settings.TATUM_RENEWAL_DAY);
    const ration = rationOf('watching', this.#settings.TATUM_MONTHLY_CREDITS);
    const left = Math.max(this.#price, ration - spentOn('watching', book));
    return this.#price * Math.max((renewsAt - from) / ration, (renewsAt - book.at) / left);
  }

  #exhaustion(share: Share, book: Spending): OverBudgetError | undefined {
    if (this.#price === 0) return undefined;
    const { TATUM_MONTHLY_CREDITS: monthly } = this.#settings;
    const ration = rationOf(share, monthly);
    if (total(book.month) + this.#price > monthly)
      return this.#refusal(`The month's ${monthly} credits`, 'month', book);
    if (spentOn(share, book) + this.#price <= ration) return undefined;
    return this.#refusal(`The ${describeRation(share, ration)}`, SHARES[share].period, book);
  }

  #spentByWallet(share: Share, book: Spending): Map<string, number> {
    const from = SHARES[share].period === 'day' ? book.dayFrom : book.monthFrom;
    const held = this.#byWallet.get(share);
    const current = held?.from === from ? held : { from, spent: new Map() };
    this.#byWallet.set(share, current);
    return current.spent;
  }

  #refusal(credits: string, period: 'day' | 'month', book: Spending): OverBudgetError {
    const renewsAt =
      period === 'day'
        ? book.dayFrom + DAY
        : billingMonth(book.at, this.#settings.TATUM_RENEWAL_DAY).renewsAt;
    const date = new Date(renewsAt).toISOString().slice(0, 10);
    return new OverBudgetError(
      `${credits} are spent until ${date} (UTC). Raise TATUM_MONTHLY_CREDITS if the plan has more.`,
    );
  }
}
