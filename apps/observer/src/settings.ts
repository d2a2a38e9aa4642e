import { type Environment, readSettings } from '@shadowright/shared/settings';
import { z } from 'zod';

const count = z.coerce.number().int().positive();

const schema = z.object({
  TATUM_API_KEY: z
    .string()
    .regex(/^[!-~]+$/, 'expected the key alone, without spaces or special characters')
    .optional(),
  SUI_GRAPHQL_URL: z
    .url({ protocol: /^https?$/, error: 'expected an http or https URL' })
    .refine((url) => !/^[^/]*\/\/[^/]*@/.test(url), 'expected a URL without a user name or password')
    .optional(),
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
