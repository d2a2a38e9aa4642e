import { type Bus, keyOf, lastNumber } from '@shadowright/bus';
import { scoutCharges } from '../streams.ts';

export class RunBudgetError extends Error {}

/** A scouting run's credits. Each charge is a create-only fact, so neither a crash nor a second replica can overspend. */
export class RunBudget {
  readonly #bus: Bus;
  readonly #run: string;
  readonly #limit: number;
  #charges = 0;

  constructor(bus: Bus, run: string, limit: number) {
    this.#run = run;
    this.#bus = bus;
    this.#limit = limit;
  }

  async used(): Promise<number> {
    this.#charges = await lastNumber(this.#bus, scoutCharges, this.#run, this.#charges);
    if (this.#charges === 0) return 0;
    return (await this.#bus.get(scoutCharges, keyOf(this.#run, this.#charges)))?.creditsUsed ?? this.#limit;
  }

  /** Call it before a request leaves. Throws `RunBudgetError` if the request must not. */
  async charge(credits: number): Promise<void> {
    for (;;) {
      const creditsUsed = (await this.used()) + credits;
      if (creditsUsed > this.#limit) throw new RunBudgetError();
      if (await this.#bus.create(scoutCharges, keyOf(this.#run, this.#charges + 1), { creditsUsed })) return;
    }
  }
}
