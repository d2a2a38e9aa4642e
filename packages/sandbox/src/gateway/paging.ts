import { badInput, type Request } from './request.ts';

export const DEFAULT_PAGE_SIZE = 20;

export interface PageArguments {
  first?: number | null;
  after?: string | null;
  last?: number | null;
  before?: string | null;
}

export interface Connection {
  pageInfo: {
    hasNextPage: boolean;
    hasPreviousPage: boolean;
    startCursor: string | null;
    endCursor: string | null;
  };
  nodes: unknown[];
  edges: () => { cursor: string; node: unknown }[];
}

export function pageOf({ first, last }: PageArguments, most: number): { size: number; backwards: boolean } {
  if (first != null && last != null) throw badInput("Cannot provide both 'first' and 'last'");
  const size = first ?? last ?? Math.min(DEFAULT_PAGE_SIZE, most);
  if (size > most) throw badInput(`Page size is too large: ${size} > ${most}`);
  if (size < 0) throw badInput('Page size cannot be negative');
  return { size, backwards: last != null };
}

export function toCursor(position: unknown): string {
  return Buffer.from(JSON.stringify(position)).toString('base64');
}

export function fromCursor<T>(cursor: string, isPosition: (json: unknown) => json is T): T {
  try {
    const position: unknown = JSON.parse(Buffer.from(cursor, 'base64').toString());
    if (isPosition(position)) return position;
  } catch {
    // Refused below, like any other cursor that is not ours.
  }
  throw badInput('Invalid cursor');
}

/** A page of the numbers from `from` up to `to`, each made into a node. */
export function pageOfRange(
  [from, to]: [number, number],
  args: PageArguments,
  most: number,
  nodeAt: (position: number) => unknown,
): Connection {
  const { size, backwards } = pageOf(args, most);
  const read = (cursor: string): number =>
    fromCursor(cursor, (json): json is number => Number.isInteger(json));
  const low = args.after ? Math.max(from, read(args.after) + 1) : from;
  const high = Math.max(low, args.before ? Math.min(to, read(args.before)) : to);
  const [start, end] = backwards ? [Math.max(low, high - size), high] : [low, Math.min(high, low + size)];
  const nodes = Array.from({ length: end - start }, (_, offset) => nodeAt(start + offset));
  return {
    pageInfo: {
      hasPreviousPage: start > from,
      hasNextPage: end < to,
      startCursor: end > start ? toCursor(start) : null,
      endCursor: end > start ? toCursor(end - 1) : null,
    },
    nodes,
    edges: () => nodes.map((node, offset) => ({ cursor: toCursor(start + offset), node })),
  };
}

export function pageOfList<T>(
  items: readonly T[],
  args: PageArguments,
  request: Request,
  view: (item: T, index: number) => unknown,
): Connection {
  const most = request.conditions.limits.pageSize;
  return pageOfRange([0, items.length], args, most, (index) => view(items[index] as T, index));
}
