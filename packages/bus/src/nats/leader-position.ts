import { setTimeout as sleep } from 'node:timers/promises';
import { UnavailableError } from '../transport.ts';

/** With the pauses below, about two seconds. */
const MAX_QUESTIONS = 20;

/**
 * The last position that a stream's leader is known to have stored. In a cluster, a follower can hand out a message before the leader,
 * which answers the look-ups, has stored it. Whoever acts on that message would then be told that it does not exist.
 */
export class LeaderPosition {
  readonly #askLeader: () => Promise<number>;
  #position = 0;
  #question: Promise<number> | undefined;

  constructor(askLeader: () => Promise<number>) {
    this.#askLeader = askLeader;
  }

  /** Waits until the leader has the message at `position`. Those who wait together share one question. */
  async reach(position: number): Promise<void> {
    for (let asked = 0; this.#position < position; asked++) {
      if (asked === MAX_QUESTIONS) throw new UnavailableError("The stream's leader is behind its followers.");
      // The first answer may be to a question from before this message, so only the second one shows a lag.
      if (asked > 1) await sleep(10 * asked);
      this.#question ??= this.#askLeader().finally(() => {
        this.#question = undefined;
      });
      this.#position = await this.#question;
    }
  }
}
