import type { CheckAnswer } from './types.ts';

/** The guard did not sign. `answer.verdict` says whether the owner could. */
export class NotAllowedError extends Error {
  override name = 'NotAllowedError';
  readonly answer: CheckAnswer;

  constructor(answer: CheckAnswer) {
    super(`Shadowright says "${answer.verdict}". ${answer.reasons.map(({ message }) => message).join(' ')}`);
    this.answer = answer;
  }
}
