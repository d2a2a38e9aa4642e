import { DAY, HOUR } from '@shadowright/core';
import type { Settings } from '../settings.ts';
import { OverBudgetError } from '../source/errors.ts';
import { type Charge, PURPOSES, type Purpose } from '../source/purposes.ts';
import { MAX_POLL_SIZE } from '../source/source.ts';
import type { Spending } from '../streams.ts';
import { billingMonth } from './calendar.ts';
import type { CreditMeter } from './meter.ts';
import { describeLimit, limitOf, SHARES, type Share, spentOn } from './shares.ts';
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
  readonly #meter: Pick<CreditMeter, 'spending' | 'spend'>;
  readonly #settings: Settings;
  readonly #price: number;
  readonly #byWallet = new Map<Share, { from: number; spent: Map<string, number> }>();
  /** At the affordable pace, the polls and reads so far would have lasted until this time. */
  #paidUntil = 0;

  /** `price` is the credits for one request: zero on an endpoint that does not charge. */
  constructor(meter: Pick<CreditMeter, 'spending' | 'spend'>, settings: Settings, price: number) {
    this.#meter = meter;
    this.#settings = settings;
    this.#price = price;
  }

  readonly charge: Charge = async ({ purpose, wallet }) => {
    if (this.#price === 0) return;
    const { spending } = this.#meter;
    const { share } = PURPOSES[purpose];
    const exhaustion = this.#exhaustion(share, spending);
    if (exhaustion) throw exhaustion;
    if (wallet) {
      const spent = this.#spentByWallet(share, spending);
      const sum = (spent.get(wallet) ?? 0) + this.#price;
      const limit = limitOf(share, this.#settings.TATUM_MONTHLY_CREDITS) * SHARES[share].perWallet;
      if (sum > limit)
        throw this.#refusal(`This wallet's ${describeLimit(share, limit)}`, SHARES[share].period, spending);
      spent.set(wallet, sum);
    }
    if (PACED.has(purpose)) {
      this.#paidUntil = Math.max(this.#paidUntil, spending.at - SAVINGS_MS) + this.#msPerRequest(spending);
    }
    await this.#meter.spend(purpose, this.#price);
  };

  /** Set while not even a poll can be paid for, as after the budget was lowered. */
  get problem(): OverBudgetError | undefined {
    return this.#exhaustion('watching', this.#meter.spending);
  }

  /** The time between two polls of an idle wallet, with this many watched. */
  idleDelayMs(wallets: number): number {
    const { POLL_IDLE_MS, TATUM_REQUESTS_PER_SECOND } = this.#settings;
    const withinRate = 1000 / TATUM_REQUESTS_PER_SECOND / IDLE_PART_OF_RATE;
    const withinCredits = this.#msPerRequest(this.#meter.spending) / IDLE_PART;
    const requests = Math.ceil(wallets / MAX_POLL_SIZE);
    return Math.ceil(Math.max(POLL_IDLE_MS, requests * Math.max(withinRate, withinCredits)));
  }

  /** When the next poll can be afforded. A burst poll leaves half of the savings for the idle rounds. */
  affordableAt(poll: 'idle' | 'burst'): number {
    if (this.#price === 0) return 0;
    return this.#paidUntil + (poll === 'burst' ? SAVINGS_MS / 2 : 0);
  }

  /** An even pace through the month, and slower if less than that is left. Never faster, in case the renewal day is wrong. */
  #msPerRequest(spending: Spending): number {
    if (this.#price === 0) return 0;
    const { from, renewsAt } = billingMonth(spending.at, this.#settings.TATUM_RENEWAL_DAY);
    const limit = limitOf('watching', this.#settings.TATUM_MONTHLY_CREDITS);
    const left = Math.max(this.#price, limit - spentOn('watching', spending));
    return this.#price * Math.max((renewsAt - from) / limit, (renewsAt - spending.at) / left);
  }

  #exhaustion(share: Share, spending: Spending): OverBudgetError | undefined {
    if (this.#price === 0) return undefined;
    const { TATUM_MONTHLY_CREDITS: monthly } = this.#settings;
    const limit = limitOf(share, monthly);
    if (total(spending.month) + this.#price > monthly)
      return this.#refusal(`The month's ${monthly} credits`, 'month', spending);
    if (spentOn(share, spending) + this.#price <= limit) return undefined;
    return this.#refusal(`The ${describeLimit(share, limit)}`, SHARES[share].period, spending);
  }

  #spentByWallet(share: Share, spending: Spending): Map<string, number> {
    const from = SHARES[share].period === 'day' ? spending.dayFrom : spending.monthFrom;
    const held = this.#byWallet.get(share);
    const current = held?.from === from ? held : { from, spent: new Map() };
    this.#byWallet.set(share, current);
    return current.spent;
  }

  #refusal(credits: string, period: 'day' | 'month', spending: Spending): OverBudgetError {
    const renewsAt =
      period === 'day'
        ? spending.dayFrom + DAY
        : billingMonth(spending.at, this.#settings.TATUM_RENEWAL_DAY).renewsAt;
    const date = new Date(renewsAt).toISOString().slice(0, 10);
    return new OverBudgetError(
      `${credits} are spent until ${date} (UTC). Raise TATUM_MONTHLY_CREDITS if the plan has more.`,
    );
  }
}
