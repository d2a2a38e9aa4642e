import { LEASES, type Stream, setAside } from '@shadowright/bus';
import * as shared from '@shadowright/shared';

function declaredWith<T>(field: string): T[] {
  return Object.values(shared).filter((value) => field in Object(value)) as T[];
}

/** Every stream that a service may use. */
export const STREAMS: readonly Stream[] = [...declaredWith<Stream>('keeps'), LEASES, setAside];

export const QUESTIONS: readonly { name: string }[] = declaredWith('timeoutMs');
