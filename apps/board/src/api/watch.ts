import type { WatchAnswer } from '@shadowright/shared/api';
import { Store } from '../store.ts';
import { type Act, useAct } from './act.ts';
import { request } from './request.ts';

/** Wallets that the API agreed to watch. It shows no sign of one until it has looked for it on Walrus. */
export const accepted = new Store<readonly string[]>([]);

/** Starts to watch an address or a SuiNS name. */
export function useWatch(): Act<string, WatchAnswer> {
  return useAct(async (address) => {
    const answer = await request<WatchAnswer>('/wallets', { method: 'POST', json: { address } });
    accepted.set([...accepted.get(), answer.address]);
    return answer;
  });
}
