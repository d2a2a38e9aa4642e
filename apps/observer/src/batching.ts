import DataLoader from 'dataloader';

/** Joins the questions of the next `windowMs` into as few requests as will hold them. */
export function batching<Key, Answer>(
  maxBatchSize: number,
  windowMs: number,
  ask: (keys: readonly Key[]) => Promise<(Answer | Error)[]>,
): (key: Key) => Promise<Answer> {
  const batchScheduleFn = (dispatch: () => void): void => void setTimeout(dispatch, windowMs);
  const loader = new DataLoader(ask, { maxBatchSize, batchScheduleFn, cache: false });
  return (key) => loader.load(key);
}
