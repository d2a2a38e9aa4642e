import { InputError } from '@shadowright/core';

/** A server left out a part of a transaction. Asking again, or for more, may bring it. */
export class IncompleteAnswerError extends InputError {}
