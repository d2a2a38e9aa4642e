import { setTimeout as sleep } from 'node:timers/promises';
import type { Shadowright } from '@shadowright/client';

/** The events after which there may be work. The agent's own checks raise others, which must not wake it. */
const WAKING =
  /\.(chore-(due|handed-over|licensed)|allowance-(created|funded)|request-approved|resumed|policy)$/;

/** Ends the agent's waits early when Shadowright has news for it. */
export class Alarm {
  #rung = new AbortController();

  /** It reconnects by itself. Should the token be revoked, the next pass finds that out. */
  async listen(shadowright: Shadowright, wallet: string): Promise<void> {
    // What happened before the stream opened is not in it.
    const onConnection = (state: string): void => void (state === 'live' && this.#rung.abort());
    try {
      for await (const { event } of shadowright.subscribe({ wallet, onConnection }))
        if (WAKING.test(event.type)) this.#rung.abort();
    } catch {
      this.#rung.abort();
    }
  }

  /** Returns at once if there has been news since the last wait. */
  async wait(ms: number): Promise<void> {
    await sleep(ms, undefined, { signal: this.#rung.signal }).catch(() => {});
    this.#rung = new AbortController();
  }
}
