import { z } from 'zod';

const isoTimeSchema = z.string().transform(Date.parse).pipe(z.number());

export const whoamiSchema = z.object({ owner: z.string() });
export const acceptedSchema = z.object({ job_ids: z.array(z.string()) });

export const forgottenSchema = z.object({ deleted: z.number() });

const jobSchema = z.object({
  job_id: z.string(),
  status: z.string(),
  blob_id: z.string().nullish(),
  error: z.string().nullish(),
});
export type JobStatus = z.infer<typeof jobSchema>;
export const jobsSchema = z.object({ results: z.array(jobSchema) });

const hitSchema = z.object({ blob_id: z.string(), text: z.string() });
export type Hit = z.infer<typeof hitSchema>;
export const recallSchema = z.object({ results: z.array(hitSchema) });

const paging = { next_cursor: z.string().nullish(), has_more: z.boolean() };

const listedSchema = z.object({
  memory_id: z.string(),
  namespace_id: z.string(),
  blob_id: z.string(),
  created_at: isoTimeSchema,
  size: z.number().nullish(),
  status: z.string(),
  expires_at: isoTimeSchema.nullish(),
});
export type Listed = z.infer<typeof listedSchema>;

export const memoryListSchema = z.object({
  ...paging,
  memories: z.array(listedSchema),
  deleted: z
    .array(z.union([z.string(), z.object({ memory_id: z.string() }).transform((row) => row.memory_id)]))
    .default([]),
  must_resync: z.boolean().default(false),
});
export type MemoryList = z.infer<typeof memoryListSchema>;

export const namespaceListSchema = z.object({
  ...paging,
  namespaces: z.array(z.object({ id: z.string(), name: z.string() })),
});
export type NamespaceList = z.infer<typeof namespaceListSchema>;
