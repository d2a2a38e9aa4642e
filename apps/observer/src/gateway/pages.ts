import { QueryError } from './errors.ts';
import type { PageInfo } from './operation.ts';

const MAX_EMPTY_PAGES = 1000;

export interface Page<Node> {
  nodes: Node[];
  pageInfo: PageInfo;
}

/**
 * Every page of a connection, from `first` if that is at hand. A page can be short or empty while more remains,
 * so only `pageInfo` ends the walk, and a walk that cannot go on fails rather than pass for complete.
 */
export async function* pages<P extends Page<unknown>>(
  fetchPage: (cursor: string | null) => Promise<P>,
  first?: P,
): AsyncGenerator<P, void> {
  let cursor: string | null = null;
  let emptyInARow = 0;
  for (let page = first ?? (await fetchPage(null)); ; page = await fetchPage(cursor)) {
    const { hasNextPage, endCursor } = page.pageInfo;
    emptyInARow = page.nodes.length > 0 ? 0 : emptyInARow + 1;
    yield page;
    if (!hasNextPage) return;
    if (!endCursor || endCursor === cursor || emptyInARow >= MAX_EMPTY_PAGES) {
      throw new QueryError(
        'The listing is incomplete: the gateway says that more remains, and does not give it.',
      );
    }
    cursor = endCursor;
  }
}

export async function allNodes<Node>(
  fetchPage: (cursor: string | null) => Promise<Page<Node>>,
  first?: Page<Node>,
): Promise<Node[]> {
  const nodes: Node[] = [];
  for await (const page of pages(fetchPage, first)) nodes.push(...page.nodes);
  return nodes;
}
