import type { InstanceView } from '@shadowright/shared/api';
import { request } from './request.ts';

/** Beside the page's files, and as open as they are. */
export const INSTANCE_PATH = '/../instance.json';

export function instance(): Promise<InstanceView> {
  return request(INSTANCE_PATH, { token: null });
}
