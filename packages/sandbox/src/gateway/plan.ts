import { DAY } from '@shadowright/core';
import type { Faults } from './faults.ts';
import type { Limits } from './limits.ts';

/** One of Tatum's own answers, which are not shaped like GraphQL's. */
export interface Refusal {
  statusCode: number;
  errorCode?: string;
  message: string;
}

export interface Usage {
  /** Every request, refused or not. */
  requests: number;
  credits: number;
  /** Refused requests, by HTTP status. */
  refused: Record<number, number>;
}

interface Account {
  apiKey: string | null;
  limits: Limits;
  faults: Faults;
}

/** Tatum's side of a request: the key, the rate and the credits. */
export class Plan {
  readonly usage: Usage = { requests: 0, credits: 0, refused: {} };
  readonly #account: Account;
  readonly #creditsByDay = new Map<string, number>();
  readonly #creditsByMonth = new Map<string, number>();
  readonly #lastSecond: number[] = [];

  constructor(account: Account) {
    this.#account = account;
  }

  /** Charges for a request, or says why it is refused. A refusal is free. */
  admit(key: string | undefined, price: number, now: number): Refusal | undefined {
    const day = dayOf(now);
    const month = day.slice(0, 7);
    const spent = (this.#creditsByMonth.get(month) ?? 0) + price;
    const refusal = this.#checkKey(key) ?? this.#checkCredits(key, spent) ?? this.#checkLoad(now);
    this.usage.requests += 1;
    if (refusal) {
      this.usage.refused[refusal.statusCode] = (this.usage.refused[refusal.statusCode] ?? 0) + 1;
      return refusal;
    }
    this.usage.credits += price;
    this.#creditsByMonth.set(month, spent);
    this.#creditsByDay.set(day, (this.#creditsByDay.get(day) ?? 0) + price);
    return undefined;
  }

  /** Days are UTC's, written `MM/DD/YYYY`. */
  lastMonth(now: number): { day: string; usage: number }[] {
    const since = dayOf(now - 30 * DAY);
    return [...this.#creditsByDay]
      .filter(([day]) => day > since)
      .map(([day, usage]) => ({ day: day.replace(/(....)-(..)-(..)/, '$2/$3/$1'), usage }));
  }

  summary(now: number): { creditLimit: number; usage: number; rolloverDay: number } {
    const usage = this.#creditsByMonth.get(dayOf(now).slice(0, 7)) ?? 0;
    return { creditLimit: this.#account.limits.credits, usage, rolloverDay: 1 };
  }

  #checkKey(key: string | undefined): Refusal | undefined {
    const { apiKey, faults } = this.#account;
    if (apiKey !== null && !key)
      return {
        statusCode: 401,
        errorCode: 'ip-address-key.unauthorized',
        message: 'An API key is required.',
      };
    if ((apiKey === null || key === apiKey) && !faults.strikes('badKey')) return undefined;
    const message = `Unable to find valid subscription for '${key}'`;
    return { statusCode: 401, errorCode: 'subscription.invalid', message };
  }

  #checkCredits(key: string | undefined, spent: number): Refusal | undefined {
    const { limits, faults } = this.#account;
    if (spent > limits.credits || faults.strikes('outOfCredits'))
      return { statusCode: 402, message: 'You have used all of your credits.' };
    if (!faults.strikes('forbidden')) return undefined;
    return { statusCode: 403, message: `The key ${key} has reached the credit limit of the free plan.` };
  }

  #checkLoad(now: number): Refusal | undefined {
    const { limits, faults } = this.#account;
    while ((this.#lastSecond[0] ?? now) <= now - 1000) this.#lastSecond.shift();
    if (this.#lastSecond.length >= limits.requestsPerSecond || faults.strikes('tooFast')) {
      const message = `You have exceeded your limit of ${limits.requestsPerSecond} requests per second.`;
      return { statusCode: 429, message };
    }
    this.#lastSecond.push(now);
    if (!faults.strikes('serverError')) return undefined;
    return {
      statusCode: [500, 502, 503, 504][Math.floor(faults.draw() * 4)] ?? 500,
      message: 'Upstream failed.',
    };
  }
}

function dayOf(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}
