import type { CallerView, InstanceView, Status } from '@shadowright/shared/api';
import {
  keepPreviousData,
  MutationCache,
  QueryClient,
  type UseQueryOptions,
  useQuery,
} from '@tanstack/react-query';
import { useState } from 'react';
import { useStore } from '../store.ts';
import { INSTANCE_PATH } from './instance.ts';
import { NoAnswerError, request } from './request.ts';
import { token } from './token.ts';

/** A new memory raises no event, so whatever is on screen is also fetched again this often. */
const REFRESH_MS = 2000;
/** For what changes only by an act or with an event, each of which fetches it again anyway. */
export const SELDOM = {
  refetchInterval: ({ state }: { state: { error: unknown } }): number => (state.error ? REFRESH_MS : 20_000),
};
/** A server that hangs must not leave old licences on screen as if they were current. */
const TIMEOUT_MS = 15_000;

export const queries: QueryClient = new QueryClient({
  // `always`, because loopback works while the browser believes itself offline.
  defaultOptions: {
    queries: { refetchInterval: REFRESH_MS, staleTime: REFRESH_MS, retry: false, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
  mutationCache: new MutationCache({ onSuccess: () => refresh() }),
});

/** Fetches again whatever is on screen. */
export function refresh(options?: { cancelRefetch: boolean }): Promise<void> {
  return queries.invalidateQueries({ predicate: ({ meta }) => !meta?.once }, options);
}

// What one token was shown must not stay on screen for another.
token.subscribe(() => queries.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== INSTANCE_PATH }));

type Options<Answer> = Pick<
  UseQueryOptions<Answer>,
  'enabled' | 'placeholderData' | 'refetchInterval' | 'gcTime'
>;

export interface Live<Answer> {
  data: Answer | undefined;
  error: Error | null;
  /** True while `data` is still that of the path or body before. */
  isPlaceholderData?: boolean;
}

/** A GET route's answer, kept current while it is on screen. */
export function useLive<Answer>(path: string, options?: Options<Answer>): Live<Answer> {
  const { data, error, isPlaceholderData } = useQuery({
    queryKey: [path],
    queryFn: ({ signal }) =>
      request<Answer>(path, { signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]) }),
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

/** The answer of a POST route that changes nothing. It may cost credits, so it is asked once for each body. */
export function usePreview<Answer>(path: string, json: object): Live<Answer> {
  return useQuery({
    queryKey: [path, json],
    queryFn: () => request<Answer>(path, { method: 'POST', json }),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => state.error instanceof NoAnswerError && REFRESH_MS,
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
    meta: { once: true },
  });
}

function useWhileSignedIn<Answer>(path: string, options?: Options<Answer>): Live<Answer> {
  const enabled = useStore(token) !== null;
  const live = useLive<Answer>(path, { enabled, ...options });
  return enabled ? live : { data: undefined, error: null };
}

export function useInstance(): Live<InstanceView> {
  return useLive(INSTANCE_PATH);
}

export function useCaller(): Live<CallerView> {
  return useWhileSignedIn('/me', SELDOM);
}

export function useStatus(): Live<Status> {
  return useWhileSignedIn('/status');
}

export function useIsDown(): boolean {
  return useInstance().error instanceof NoAnswerError;
}
