import { DAY, HOUR } from '@shadowright/core';
import type { Clock } from '@shadowright/shared';
import type { Settings } from '../settings.ts';
import { OverBudgetError } from '../source/errors.ts';
import { type Charge, PURPOSES, type Purpose, type RequestContext } from '../source/purposes.ts';
import { MAX_POLL_SIZE } from '../source/source.ts';
import type { Spending } from '../streams.ts';
import { billingMonth } from './calendar.ts';
import type { CreditMeter } from './meter.ts';
import { limitOf, type Period, SHARES, type Share, spentOn } from './shares.ts';
import { total, UNCOUNTED } from './spending.ts';
import { WalletCredits } from './wallet-credits.ts';

/** Idle rounds take this much of the pace. The rest is for reads and bursts. */
const IDLE_PART = 0.75;
/** Idle rounds leave half of the rate limit to other work. */
const IDLE_PART_OF_RATE = 0.5;
/** Pace that went unused is saved up for this long. */
const SAVINGS_MS = 6 * HOUR;
/** How much of the share for history one wallet's backfill may take. */
const HISTORY_FOR_ONE_WALLET = 0.1;
/** A poll and a dry run. */
const REQUESTS_IN_A_CHECK = 2;

/** What recurs for as long as wallets are watched. Look-ups come in a rush during a backfill, and only once. */
const PACED = new Set<Purpose>(['poll', 'read', 'hello', 'stream']);

export interface BudgetOptions {
  meter: Pick<CreditMeter, 'spending' | 'spend'>;
  settings: Settings;
  /** The credits for one request: zero on an endpoint that does not charge. */
  price: number;
  /** For the pace. It must never go back. */
  clock: Pick<Clock, 'now'>;
  wallets(): number;
}

/** Decides what may be spent, and how often polls can be afforded. */
export class Budget {
  readonly #options: BudgetOptions;
  readonly #walletCredits: Partial<Record<Share, WalletCredits>>;
  #backfills = { monthFrom: 0, spent: new Map<string, number>() };
  /** At the affordable pace, the polls and reads so far would have lasted until this time. */
  #paidUntil = 0;

  constructor(options: BudgetOptions) {
    const { spending } = options.meter;
    const divide = (share: Share): WalletCredits => new WalletCredits(spending, spentOn(share, spending));
    this.#options = options;
    this.#walletCredits = { checks: divide('checks'), 'dry runs': divide('dry runs') };
  }

  /** The credits for one request: the setting, unless Tatum's count has shown a higher price. */
  get price(): number {
    const { price, meter } = this.#options;
    return price === 0 ? 0 : Math.max(price, meter.spending.reconciled?.price ?? 0);
  }

  /** What the shares divide: the month's credits, less what Tatum has counted and we have not. */
  get monthlyCredits(): number {
    const { settings, meter } = this.#options;
    return Math.max(0, settings.TATUM_MONTHLY_CREDITS - (meter.spending.month[UNCOUNTED] ?? 0));
  }

  readonly charge: Charge = async (context, price = this.price) => {
    if (price === 0) return;
    const { meter, clock } = this.#options;
    const { spending } = meter;
    const { share } = PURPOSES[context.purpose];
    const refusal =
      this.#shareRefusal(share, price, spending) ?? this.#takeFromWallet(context, price, spending);
    if (refusal) throw refusal;
    if (PACED.has(context.purpose)) {
      this.#paidUntil =
        Math.max(this.#paidUntil, clock.now() - SAVINGS_MS) + price * this.#msPerCredit(spending);
    }
    await meter.spend(context.purpose, price);
  };

  /** Whether the caller's credits would pay for a check of the wallet. It spends none. */
  affordsCheck(wallet: string, caller: string): boolean {
    const { meter, wallets } = this.#options;
    const { spending } = meter;
    const price = this.price * REQUESTS_IN_A_CHECK;
    if (price === 0) return true;
    const situation = {
      credits: limitOf('checks', this.monthlyCredits, 'month'),
      price,
      spending,
      wallets: wallets(),
    };
    return !(
      this.#shareRefusal('checks', price, spending) ??
      this.#walletCredits.checks?.overdrawn({ purpose: 'check', wallet, caller }, situation)
    );
  }

  /** Set while not even a poll can be paid for, as after the budget was lowered. */
  get problem(): OverBudgetError | undefined {
    return this.price === 0
      ? undefined
      : this.#shareRefusal('watching', this.price, this.#options.meter.spending);
  }

  /** The time between two polls of an idle wallet, with this many watched and no stream. */
  idleDelayMs(wallets: number): number {
    const { POLL_IDLE_MS, TATUM_REQUESTS_PER_SECOND } = this.#options.settings;
    const withinRate = 1000 / TATUM_REQUESTS_PER_SECOND / IDLE_PART_OF_RATE;
    const withinCredits = (this.price * this.#msPerCredit(this.#options.meter.spending)) / IDLE_PART;
    const requests = Math.ceil(wallets / MAX_POLL_SIZE);
    return Math.ceil(Math.max(POLL_IDLE_MS, requests * Math.max(withinRate, withinCredits)));
  }

  /** When the next poll can be afforded. A burst poll leaves half of the savings for the others. */
  affordableAt(poll: 'idle' | 'burst'): number {
    if (this.#options.price === 0) return 0;
    return this.#paidUntil + (poll === 'burst' ? SAVINGS_MS / 2 : 0);
  }

  /** An even pace through the month, and slower if less than that is left. Never faster, in case the renewal day is wrong. */
  #msPerCredit(spending: Spending): number {
    const { from, renewsAt } = billingMonth(spending.at, this.#options.settings.TATUM_RENEWAL_DAY);
    const limit = limitOf('watching', this.monthlyCredits);
    const left = Math.max(1, this.price, limit - spentOn('watching', spending));
    const even = (renewsAt - from) / limitOf('watching', this.#options.settings.TATUM_MONTHLY_CREDITS);
    return Math.max(even, (renewsAt - spending.at) / left);
  }

  #shareRefusal(share: Share, price: number, spending: Spending): OverBudgetError | undefined {
    const { TATUM_MONTHLY_CREDITS: monthly } = this.#options.settings;
    if (total(spending.month) + price > monthly)
      return this.#refusal(`The month's ${monthly} credits`, 'month', spending);
    // Where a share is divided among wallets, their own limits hold for the day, so that no total can cut into a reserve.
    const period = this.#walletCredits[share] ? 'month' : SHARES[share].period;
    const limit = limitOf(share, this.monthlyCredits, period);
    if (spentOn(share, spending, period) + price <= limit) return undefined;
    return this.#refusal(`The ${Math.floor(limit)} credits a ${period} for ${share}`, period, spending);
  }

  #takeFromWallet(context: RequestContext, price: number, spending: Spending): OverBudgetError | undefined {
    const { share } = PURPOSES[context.purpose];
    const credits = limitOf(share, this.monthlyCredits, 'month');
    if (share === 'history' && context.wallet)
      return this.#takeForBackfill(context.wallet, price, credits, spending);
    const whose = this.#walletCredits[share]?.take(context, {
      credits,
      price,
      spending,
      wallets: this.#options.wallets(),
    });
    return whose && this.#refusal(`This ${whose}'s credits for ${share}`, 'day', spending);
  }

  #takeForBackfill(
    wallet: string,
    price: number,
    credits: number,
    spending: Spending,
  ): OverBudgetError | undefined {
    if (this.#backfills.monthFrom !== spending.monthFrom)
      this.#backfills = { monthFrom: spending.monthFrom, spent: new Map() };
    const spent = (this.#backfills.spent.get(wallet) ?? 0) + price;
    const limit = Math.floor(credits * HISTORY_FOR_ONE_WALLET);
    if (spent > limit)
      return this.#refusal(`This wallet's ${limit} credits a month for history`, 'month', spending);
    this.#backfills.spent.set(wallet, spent);
    return undefined;
  }

  #refusal(credits: string, period: Period, spending: Spending): OverBudgetError {
    const { renewsAt } = billingMonth(spending.at, this.#options.settings.TATUM_RENEWAL_DAY);
    const date = new Date(period === 'day' ? spending.dayFrom + DAY : renewsAt).toISOString().slice(0, 10);
    return new OverBudgetError(
      `${credits} are spent until ${date} (UTC). Raise TATUM_MONTHLY_CREDITS if the plan has more.`,
    );
  }
}
