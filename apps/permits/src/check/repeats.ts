import { HOUR, versionOf, type WalletState } from '@shadowright/core';
import type { CheckAnswer } from '@shadowright/shared/api';
import { LRUCache } from 'lru-cache';

/** Reasons that only time, the owner or a new decision can lift. */
const LASTING = new Set([
  'not-licensed',
  'lapsed',
  'no-precedent',
  'not-due',
  'unusual-amount',
  'over-cap',
  'declined',
  'taken-back',
  'hand-over-ended',
  'never',
  'supervised',
  'outside-terms',
]);

/** Refusals that would be given again, so that an agent that retries the same bytes costs no credits. */
export class Repeats {
  readonly #answers = new LRUCache<string, { answer: CheckAnswer; version: number; at: number }>({
    max: 2000,
  });

  find(digest: string, state: WalletState, now: number): CheckAnswer | undefined {
    const { answer, version, at = 0 } = this.#answers.get(digest) ?? {};
    const until = Math.min(at + HOUR, answer?.retryAt ?? Number.POSITIVE_INFINITY);
    const request = state.ledger.requests.find(({ id }) => id === answer?.request);
    return version === versionOf(state) && at <= now && now < Math.min(until, request?.expiresAt ?? until)
      ? answer
      : undefined;
  }

  clear(): void {
    this.#answers.clear();
  }

  keep(answer: CheckAnswer, state: WalletState, at: number): void {
    if (answer.digest && answer.reasons.some(({ code }) => LASTING.has(code))) {
      this.#answers.set(answer.digest, { answer, version: versionOf(state), at });
    }
  }
}
