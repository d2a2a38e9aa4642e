import type { CheckAnswer } from './types.ts';

/** Shadowright refused the request itself, as with a wrong token or a wallet that it does not watch. */
export class RequestError extends Error {
  override name = 'RequestError';
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** The guard did not sign. `answer.verdict` says whether the owner could. */
export class NotAllowedError extends Error {
  override name = 'NotAllowedError';
  readonly answer: CheckAnswer;

  constructor(answer: CheckAnswer) {
    super(`Shadowright says "${answer.verdict}". ${answer.reasons.map(({ message }) => message).join(' ')}`);
    this.answer = answer;
  }
}
