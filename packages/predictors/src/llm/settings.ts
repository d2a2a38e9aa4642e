import { z } from 'zod';

export const llmSettingsSchema = z.object({
  LLM_BASE_URL: z.url({
    protocol: /^https?$/,
    error: 'expected the address of an OpenAI-compatible API, such as http://127.0.0.1:11434/v1',
  }),
  LLM_MODEL: z.string({ error: 'expected the name of a model' }).max(200),
  LLM_API_KEY: z
    .string()
    .regex(/^[ -~]+$/, 'expected one line of plain ASCII characters')
    .optional(),
  LLM_TIMEOUT_MS: z.coerce.number().int().min(1).max(120_000).default(10_000),
});
export type LlmSettings = z.infer<typeof llmSettingsSchema>;
