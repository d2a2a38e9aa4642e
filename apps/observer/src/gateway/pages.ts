import { QueryError } from '../source/errors.ts';
import type { PageInfo } from './operation.ts';

const MAX_EMPTY_PAGES = 1000;

export interface Page<Node> {
  nodes: Node[];
  pageInfo: PageInfo;
}

/** How far a walk through a connection has come. */
export interface Walk {
  cursor: string | null;
  emptyInARow: number;
}

export const START: Walk = { cursor: null, emptyInARow: 0 };

/**
 * The step after a page that has a next one. A page can be short or empty while more remains, so only `pageInfo`
 * ends a walk, and a walk that cannot go on fails rather than pass for complete.
 */
export function stepPast({ nodes, pageInfo: { endCursor } }: Page<unknown>, walk: Walk): Walk {
  const emptyInARow = nodes.length > 0 ? 0 : walk.emptyInARow + 1;
  if (endCursor && endCursor !== walk.cursor && emptyInARow < MAX_EMPTY_PAGES)
    return { cursor: endCursor, emptyInARow };
  throw new QueryError(
    'The listing is incomplete: the gateway says that more remains, and does not give it.',
  );
}

/** Every node of a connection, from `first` if that is at hand. */
export async function allNodes<Node>(
  fetchPage: (cursor: string | null) => Promise<Page<Node>>,
  first?: Page<Node>,
): Promise<Node[]> {
  let page = first ?? (await fetchPage(null));
  const nodes = [...page.nodes];
  for (let walk = START; page.pageInfo.hasNextPage; nodes.push(...page.nodes)) {
    walk = stepPast(page, walk);
    page = await fetchPage(walk.cursor);
  }
  return nodes;
}
