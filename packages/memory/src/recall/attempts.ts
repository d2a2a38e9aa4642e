import type { Hit } from '../relayer/answers.ts';
import { MAX_HITS, type RelayerClient } from '../relayer/client.ts';

/** If 40% of answers are empty, one namespace in two million stays unread. */
const ATTEMPTS = 16;
/** A blob that may have lapsed already is the likelier not to come back. */
const ATTEMPTS_IF_LAPSING = 5;
const LONGEST_PAUSE_MS = 4000;

/** Recalls a namespace until nothing is lacking, since the relayer often answers with part of it or none. */
export async function* recallUntilFound(
  client: RelayerClient,
  namespace: string,
  wanted: { query(): string; isLacking(): boolean; mayHaveLapsed(): boolean },
): AsyncGenerator<Hit> {
  const { clock, connection } = client.relayer;
  for (let attempt = 0; wanted.isLacking(); attempt++) {
    if (attempt >= (wanted.mayHaveLapsed() ? ATTEMPTS_IF_LAPSING : ATTEMPTS)) return;
    if (attempt === 2) connection.forgetSession();
    if (attempt > 0) await clock.sleep(Math.min(50 * 2 ** attempt, LONGEST_PAUSE_MS), client.signal);
    yield* await client.recall({ namespace, query: wanted.query(), limit: MAX_HITS, sort: 'relevance' });
  }
}
