import { z } from 'zod';
import { Refusal } from './refusal.ts';
import { type Backend, namespaceSchema, type Route, readInput } from './route.ts';
import { type Failure, JOB_ERRORS, type Job } from './vault.ts';

const SUMMARISED_ABOVE_BYTES = 8 * 1024;
const SUMMARY_CHUNK_BYTES = 64 * 1024;

const itemSchema = z.object({
  text: z.string().refine((text) => text.trim() !== ''),
  namespace: namespaceSchema,
});
type Item = z.infer<typeof itemSchema>;
const keySchema = z.string().max(255).optional();
const singleSchema = itemSchema.extend({ idempotency_key: keySchema });
const bulkSchema = z.object({ items: z.array(itemSchema).min(1).max(20), idempotency_key: keySchema });

export const writingRoutes: Route[] = [
  {
    method: 'POST',
    url: '/api/remember',
    weight: 5,
    status: 202,
    answer(input, backend) {
      const { idempotency_key: key, ...item } = readInput(singleSchema, input);
      if (isOverQuota([item], backend)) throw new Refusal(402, { error: 'Storage quota exceeded' });
      const [id = ''] = accept([item], () => key ?? null, backend);
      return { job_id: id, status: stateOf(backend.vault.job(id), backend.clock.now()).status };
    },
  },
  {
    method: 'POST',
    url: '/api/remember/bulk',
    weight: 10,
    status: 202,
    answer(input, backend) {
      const { items, idempotency_key: key } = readInput(bulkSchema, input);
      const isKeyed = key !== undefined && !backend.faults.ignoresBulkKeys;
      const ids = accept(items, (index) => (isKeyed ? `bulk:${key}:${index}` : null), backend);
      return { job_ids: ids, total: ids.length, status: 'running' };
    },
  },
  {
    method: 'GET',
    url: '/api/remember/:id',
    weight: 1,
    answer(input, { vault, clock, account }) {
      const job = vault.job(readInput(z.object({ id: z.string() }), input).id);
      if (!job) throw new Refusal(404, { error: 'Job not found' });
      return { job_id: job.id, owner: account.owner, ...stateOf(job, clock.now()) };
    },
  },
  {
    method: 'POST',
    url: '/api/remember/bulk/status',
    weight: 1,
    answer(input, { vault, clock }) {
      const { job_ids: ids } = readInput(z.object({ job_ids: z.array(z.string()).min(1).max(20) }), input);
      return { results: ids.map((id) => ({ job_id: id, ...stateOf(vault.job(id), clock.now()) })) };
    },
  },
];

function accept(items: Item[], keyOf: (index: number) => string | null, backend: Backend): string[] {
  const { vault, faults, limits, random } = backend;
  if (faults.writesPaused) throw new Refusal(503, { error: 'writes are paused' });
  if (items.some(({ text }) => Buffer.byteLength(text) > limits.textBytes))
    throw new Refusal(400, { error: 'Text is too long' });
  const failure = failureInPreparing(items, backend);
  const ids = items.map(({ namespace, text }, index) => vault.accept(namespace, text, keyOf(index), failure));
  if (random() < faults.timeoutsThatLand) throw new Refusal(504, 'upstream request timeout');
  return ids;
}

/** A batch is prepared after it was accepted, and one item's failure there fails every job. */
function failureInPreparing(items: Item[], backend: Backend): Failure | undefined {
  for (const { text } of items) {
    const bytes = Buffer.byteLength(text);
    const chunks = bytes > SUMMARISED_ABOVE_BYTES ? Math.ceil(bytes / SUMMARY_CHUNK_BYTES) : 0;
    for (let calls = chunks > 1 ? chunks + 1 : chunks; calls > 0; calls--)
      if (backend.random() < backend.faults.failedSummaries) return 'unsummarised';
  }
  return isOverQuota(items, backend) ? 'over-quota' : undefined;
}

function isOverQuota(items: Item[], { vault, limits }: Backend): boolean {
  return (
    items.reduce((sum, { text }) => sum + Buffer.byteLength(text), vault.bytesInUse()) > limits.quotaBytes
  );
}

function stateOf(job: Job | undefined, now: number): { status: string; [field: string]: string } {
  if (!job) return { status: 'not_found' };
  const { namespace, fate, acceptedAt, doneAt } = job;
  if (fate === 'stuck') return { status: 'running', namespace, error: 'upload is being retried' };
  if (now < doneAt) {
    const share = (now - acceptedAt) / (doneAt - acceptedAt);
    return { status: share < 0.1 ? 'pending' : share < 0.8 ? 'running' : 'uploaded', namespace };
  }
  const error = JOB_ERRORS[fate];
  if (error) return { status: 'failed', namespace, error };
  return { status: 'done', namespace, blob_id: fate === 'hollow' ? '' : job.blobId };
}
