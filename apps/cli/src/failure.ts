import { plainText } from '@shadowright/core';

const FAULTS_OF_OURS = [TypeError, RangeError, ReferenceError];

/** One line for what a user can mend, and a stack for what only we can. */
export function explainFailure(error: unknown): string {
  if (!(error instanceof Error)) return `shadowright: ${plainText(String(error))}`;
  const isOurs = FAULTS_OF_OURS.some((kind) => error instanceof kind);
  return isOurs ? `shadowright: ${error.stack}` : `shadowright: ${plainText(error.message)}`;
}
