import { z } from 'zod';
import { Refusal } from './refusal.ts';
import { type Backend, type Route, readInput } from './route.ts';

const MAX_PAGE = 500;

const pageSchema = z.object({
  owner: z.string(),
  limit: z.coerce.number().int().positive().default(100),
  updated_after: z.base64url().optional(),
});

type Cursor = [updatedAt: number, id: string];

export const listingRoutes: Route[] = [
  {
    method: 'GET',
    url: '/api/whoami',
    weight: 1,
    answer: (_, { account }) => ({
      account_id: account.id,
      owner: account.owner,
      package_id: account.packageId,
    }),
  },
  {
    method: 'GET',
    url: '/v1/owners/:owner/memories',
    weight: 'read',
    answer(input, backend) {
      const { vault, clock, account, delays } = backend;
      const { rows, paging } = page(input, backend, (after, limit) => vault.changes(after, limit));
      const memories = rows
        .filter(({ fate }) => fate === 'stored')
        // The relayer adds whole epochs to the time of writing, whatever part of that epoch had passed.
        .map((row) => ({ ...row, statedExpiry: row.expiresAt + (row.doneAt % delays.epochMs) }))
        .map(({ id, namespace, blobId, size, doneAt, updatedAt, expiresAt, statedExpiry }) => ({
          memory_id: id,
          namespace_id: namespace,
          blob_id: blobId,
          created_at: iso(doneAt),
          updated_at: iso(updatedAt),
          size,
          agent_id: account.publicKey,
          package_id: account.packageId,
          status: statedExpiry > clock.now() ? 'active' : 'expired',
          end_epoch: Math.ceil(expiresAt / delays.epochMs),
          expires_at: iso(statedExpiry),
          importance: 0.5,
        }));
      const deleted = rows
        .filter(({ fate }) => fate === 'deleted')
        .map((row) => ({ memory_id: row.id, namespace_id: row.namespace, deleted_at: iso(row.updatedAt) }));
      return { memories, deleted, must_resync: false, ...paging, snapshot_version: 2 };
    },
  },
  {
    method: 'GET',
    url: '/v1/owners/:owner/namespaces',
    weight: 'read',
    answer(input, backend) {
      const { rows, paging } = page(input, backend, (after, limit) =>
        backend.vault.namespaces(after, limit).map((row) => ({ ...row, id: row.name })),
      );
      const namespaces = rows.map(({ id, name, count, bytes, updatedAt }) => {
        return { id, name, memory_count: count, storage_used: bytes, updated_at: iso(updatedAt) };
      });
      return { namespaces, ...paging };
    },
  },
];

function page<Row extends { id: string; updatedAt: number }>(
  input: unknown,
  { account }: Backend,
  read: (after: Cursor, limit: number) => Row[],
): { rows: Row[]; paging: { next_cursor: string; has_more: boolean } } {
  const { owner, limit: asked, updated_after: cursor = '' } = readInput(pageSchema, input);
  if (owner !== account.owner) throw new Refusal(403, { error: 'Not this owner' });
  const [time = '0', ...rest] = Buffer.from(cursor, 'base64url').toString().split(' ');
  const after: Cursor = [Number(time), rest.join(' ')];
  const limit = Math.min(asked, MAX_PAGE);
  const found = read(after, limit + 1);
  const rows = found.slice(0, limit);
  const last = rows.at(-1);
  const next = Buffer.from((last ? [last.updatedAt, last.id] : after).join(' ')).toString('base64url');
  return { rows, paging: { next_cursor: next, has_more: found.length > limit } };
}

function iso(time: number): string {
  return new Date(time).toISOString();
}
