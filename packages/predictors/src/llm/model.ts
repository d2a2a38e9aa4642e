import type OpenAI from 'openai';
import { z } from 'zod';
import { INSTRUCTIONS, type Question } from './question.ts';
import type { LlmSettings } from './settings.ts';

/** The option chosen for each wait, or why there is none. Nothing that the endpoint wrote is passed on. */
export type Answer = { soon: number; later: number } | { failure: string };

export class Model {
  readonly #settings: LlmSettings;
  #client: Promise<OpenAI> | undefined;

  constructor(settings: LlmSettings) {
    this.#settings = settings;
  }

  async ask({ options, message }: Question): Promise<Answer> {
    this.#client ??= connect(this.#settings);
    const client = await this.#client;
    const option = z.literal(options.map((_, index) => index));
    const answerSchema = z.object({ soon: option, later: option });
    // The SDK's own timeout ends with the headers. This one also covers a body that stalls.
    const signal = AbortSignal.timeout(this.#settings.LLM_TIMEOUT_MS);
    try {
      const { choices } = await client.chat.completions.create(
        {
          model: this.#settings.LLM_MODEL,
          messages: [
            { role: 'system', content: INSTRUCTIONS },
            { role: 'user', content: message },
          ],
          response_format: {
            type: 'json_schema',
            json_schema: { name: 'prediction', strict: true, schema: z.toJSONSchema(answerSchema) },
          },
        },
        { signal },
      );
      return answerSchema.parse(JSON.parse(choices[0]?.message.content ?? ''));
    } catch (error) {
      return { failure: signal.aborted ? 'did not answer in time' : await describeFailure(error) };
    }
  }
}

/** The SDK is large, so it loads on first use. */
async function connect({ LLM_BASE_URL, LLM_API_KEY }: LlmSettings): Promise<OpenAI> {
  const { OpenAI } = await import('openai');
  const headers = {
    accept: 'application/json',
    'content-type': 'application/json',
    ...(LLM_API_KEY && { authorization: `Bearer ${LLM_API_KEY}` }),
  };
  return new OpenAI({
    baseURL: LLM_BASE_URL,
    apiKey: 'unused',
    // The SDK makes headers of OPENAI_* variables, which would go to whichever endpoint this is.
    fetch: (url, request) => fetch(url, { ...request, headers }),
    maxRetries: 0,
    logLevel: 'off',
  });
}

async function describeFailure(error: unknown): Promise<string> {
  const { APIError } = await import('openai');
  if (!(error instanceof APIError)) return 'gave an unusable answer';
  return error.status ? `answered with HTTP ${error.status}` : 'could not be reached';
}
