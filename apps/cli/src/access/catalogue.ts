import { LEASES, type Stream, setAside } from '@shadowright/bus';
import * as judge from '@shadowright/judge/streams';
import * as observer from '@shadowright/observer/streams';
import * as permits from '@shadowright/permits/streams';
import * as scout from '@shadowright/scout/streams';
import * as shared from '@shadowright/shared';

function declaredWith<T>(field: string, ...modules: object[]): T[] {
  return modules.flatMap(Object.values).filter((value) => field in Object(value));
}

/** Every stream that a service may use: those that services share, and each one's own. */
export const STREAMS: readonly Stream[] = [
  ...declaredWith<Stream>('keeps', shared, observer, judge, permits, scout),
  LEASES,
  setAside,
];

export const QUESTIONS: readonly { name: string }[] = declaredWith('timeoutMs', shared);
