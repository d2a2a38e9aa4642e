import type { BoardView, Status } from '@shadowright/shared/api';
import {
  MutationCache,
  QueryClient,
  type UseQueryOptions,
  type UseQueryResult,
  useQuery,
} from '@tanstack/react-query';
import { useState } from 'react';
import { request } from './request.ts';
import { token } from './token.ts';

/** A new memory raises no event, so whatever is on screen is also fetched again this often. */
const REFRESH_MS = 2000;
/** A server that hangs must not leave old licences on screen as if they were current. */
const PATIENCE_MS = 15_000;

export const queries: QueryClient = new QueryClient({
  // `always`, because loopback works while the browser believes itself offline.
  defaultOptions: {
    queries: { refetchInterval: REFRESH_MS, staleTime: REFRESH_MS, retry: false, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
  mutationCache: new MutationCache({ onSuccess: () => queries.invalidateQueries() }),
});

// What one token was shown must not stay on screen for another.
token.subscribe(() => void queries.resetQueries());

type Options<Answer> = Pick<
  UseQueryOptions<Answer>,
  'enabled' | 'placeholderData' | 'refetchInterval' | 'gcTime'
>;

export type Live<Answer> = Pick<UseQueryResult<Answer>, 'data' | 'error' | 'isPlaceholderData'>;

/** A GET route's answer, kept current while it is on screen. */
export function useLive<Answer>(path: string, options?: Options<Answer>): Live<Answer> {
  const { data, error, isPlaceholderData } = useQuery({
    queryKey: [path],
    queryFn: ({ signal }) =>
      request<Answer>(path, { signal: AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MS)]) }),
    ...options,
  });
  // A query without data forgets its error during each new attempt, which would make the message flicker.
  const [failure, setFailure] = useState<{ path: string; error: Error } | null>(null);
  if (error && error !== failure?.error) setFailure({ path, error });
  return {
    data,
    isPlaceholderData,
    error: error ?? (!data && failure?.path === path ? failure.error : null),
  };
}

export function useStatus(): Live<Status> {
  return useLive('/status');
}

export function useIsOwner(): boolean {
  return useStatus().data?.role === 'owner';
}

export function useBoard(address: string): Live<BoardView> {
  return useLive(`/wallets/${address}/board`);
}
