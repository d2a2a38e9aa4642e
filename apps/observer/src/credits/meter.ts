import type { Bus } from '@shadowright/bus';
import { type Clock, CREDITS_KEY } from '@shadowright/shared';
import type { Settings } from '../settings.ts';
import { type Spending, spending as spendingNote } from '../streams.ts';
import { asOf, NOTHING_SPENT, withSpent } from './spending.ts';

/** The most of a month's credits that one crash can write off, for each purpose. */
const LARGEST_ADVANCE = 1 / 10_000;

/**
 * The credits spent, kept on the bus. A request is only sent once the stored count covers it. To spare a write
 * for each one, that count runs a little ahead: a crash writes that advance off, and a clean stop returns it.
 */
export class CreditMeter {
  readonly #bus: Bus;
  readonly #clock: Clock;
  readonly #settings: Settings;
  #spending: Spending;
  /** By purpose: credits stored but not yet spent, and the write that stores them. */
  readonly #advances = new Map<string, { left: number; size: number; stored: Promise<void> }>();
  #lastWrite: Promise<unknown> = Promise.resolve();

  static async open(bus: Bus, clock: Clock, settings: Settings): Promise<CreditMeter> {
    return new CreditMeter(bus, clock, settings, (await bus.get(spendingNote, CREDITS_KEY)) ?? NOTHING_SPENT);
  }

  private constructor(bus: Bus, clock: Clock, settings: Settings, spending: Spending) {
    this.#bus = bus;
    this.#clock = clock;
    this.#settings = settings;
    this.#spending = spending;
  }

  get spending(): Spending {
    const spending = asOf(this.#spending, this.#clock.now(), this.#settings.TATUM_RENEWAL_DAY);
    // An advance was counted for the day before, and cannot pay for today's requests.
    if (spending.dayFrom !== this.#spending.dayFrom) this.#advances.clear();
    this.#spending = spending;
    return spending;
  }

  /** Counts the credits at once, and resolves when they are safely stored. */
  spend(purpose: string, credits: number): Promise<void> {
    this.#spending = withSpent(this.spending, purpose, credits);
    const held = this.#advances.get(purpose);
    if (held && held.left >= credits) {
      held.left -= credits;
      return held.stored;
    }
    // The advance grows with use, so a purpose that is seldom used loses next to nothing in a crash.
    const largest = Math.floor(this.#settings.TATUM_MONTHLY_CREDITS * LARGEST_ADVANCE);
    const size = held ? Math.min(held.size * 2 + credits, largest) : 0;
    const advance = { left: size, size, stored: this.#store() };
    this.#advances.set(purpose, advance);
    advance.stored.catch(() => this.#advances.delete(purpose));
    return advance.stored;
  }

  correct(change: (spending: Spending) => Spending): Promise<void> {
    this.#spending = change(this.spending);
    return this.#store();
  }

  /** Call it only once nothing more will be sent. */
  async close(): Promise<void> {
    if (this.#advances.size === 0) return;
    this.#advances.clear();
    await this.#store();
  }

  /** One write at a time, so that an older count cannot land on a newer one. */
  #store(): Promise<void> {
    const write = this.#lastWrite.then(() => {
      let spending = this.spending;
      for (const [purpose, { left }] of this.#advances) spending = withSpent(spending, purpose, left);
      return this.#bus.put(spendingNote, CREDITS_KEY, spending);
    });
    this.#lastWrite = write.catch(() => {});
    return write;
  }
}
