import type { CheckAnswer } from './types.ts';

/** The guard did not sign. `answer.verdict` says whether the owner could. */
export class NotAllowedError extends Error {
  override name = 'NotAllowedError';
  readonly answer: CheckAnswer;
  /** The unsigned bytes that were refused. */
  readonly transaction: Uint8Array;
  /** When to try again, in Unix milliseconds. Null if waiting will not help. */
  readonly retryAt: number | null;
  /** The request that now waits for the owner, for `waitForAnswer`. */
  readonly request: string | null;

  constructor(answer: CheckAnswer, transaction: Uint8Array) {
    super(`Shadowright says "${answer.verdict}". ${answer.reasons.map(({ message }) => message).join(' ')}`);
    this.answer = answer;
    this.transaction = transaction;
    this.retryAt = answer.retryAt ?? null;
    this.request = answer.request ?? null;
  }
}
