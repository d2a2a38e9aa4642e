import { type Environment, readSettings } from '@shadowright/shared/settings';
import { z } from 'zod';

const count = z.coerce.number().int().positive();
const url = z
  .url({ protocol: /^https?$/, error: 'expected an http or https URL' })
  .refine((url) => !/^[^/]*\/\/[^/]*@/.test(url), 'expected a URL without a user name or password');

const schema = z.object({
  TATUM_API_KEY: z
    .string()
    .regex(/^[!-~]+$/, 'expected the key alone, without spaces or special characters')
    .optional(),
  SUI_GRAPHQL_URL: url.optional(),
  /** Where checkpoints are streamed from, or `off`. On a public network it defaults to Sui's own node. */
  SUI_GRPC_URL: z
    .union([z.literal('off'), url], { error: 'expected an http or https URL, or off' })
    .optional(),
  /** Set it to send the key to a stream that charges. */
  TATUM_STREAM_CREDITS_PER_MINUTE: z.coerce.number().int().nonnegative().optional(),
  /** A stream that is silent for this long is connected anew. */
  STREAM_STALL_MS: count.max(3_600_000).default(10_000),
  TATUM_REQUESTS_PER_SECOND: z.coerce.number().min(0.01).default(3),
  TATUM_MONTHLY_CREDITS: count.default(100_000),
  /** An estimate: Tatum publishes no price for GraphQL. */
  TATUM_CREDITS_PER_REQUEST: count.default(2),
  TATUM_RENEWAL_DAY: count.max(28).default(1),
  /** The budget and the rate limit lengthen both of these where they must. */
  POLL_IDLE_MS: count.default(30_000),
  POLL_BURST_MS: count.default(5000),
  /** How far the gateway's latest checkpoint may be behind our clock before `check` stops trusting it. */
  MAX_HEAD_AGE_MS: count.default(30_000),
  /** How many wallets replay their history at one time. */
  BACKFILL_WALLETS: count.max(1024).default(32),
  ACCEPT_HISTORY_GAPS: z.stringbool().default(false),
});

export type Settings = z.infer<typeof schema>;

export function readObserverSettings(env: Environment): Settings {
  return readSettings(schema, env);
}
