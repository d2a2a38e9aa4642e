import type { WatchAnswer } from '@shadowright/shared/api';
import { type UseMutationResult, useMutation } from '@tanstack/react-query';
import { request } from './request.ts';

/** Starts to watch an address or a SuiNS name. */
export function useWatch(): UseMutationResult<WatchAnswer, Error, string> {
  return useMutation({
    mutationFn: (address) => request<WatchAnswer>('/wallets', { method: 'POST', body: { address } }),
  });
}
