import type { WatchAnswer } from '@shadowright/shared/api';
import { type UseMutationResult, useMutation } from '@tanstack/react-query';
import { Store } from '../store.ts';
import { request } from './request.ts';

/** Wallets that the API agreed to watch. It shows no sign of one until it has looked for it on Walrus. */
export const accepted = new Store<readonly string[]>([]);

/** Starts to watch an address or a SuiNS name. */
export function useWatch(): UseMutationResult<WatchAnswer, Error, string> {
  return useMutation({
    mutationFn: (address) => request<WatchAnswer>('/wallets', { method: 'POST', body: { address } }),
    onSuccess: ({ address }) => accepted.set([...accepted.get(), address]),
  });
}
