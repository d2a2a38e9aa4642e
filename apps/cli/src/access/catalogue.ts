import * as shared from '@shadowright/shared';

function declaredWith<T>(field: string): T[] {
  return Object.values(shared).filter((value) => field in Object(value)) as T[];
}

/** Every stream that a service may use. */
export const STREAMS: readonly shared.Stream[] = declaredWith('keeps');

export const QUESTIONS: readonly { name: string }[] = declaredWith('timeoutMs');
