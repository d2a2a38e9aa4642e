import { type Environment, readSettings } from '@shadowright/shared';
import { z } from 'zod';

const count = z.coerce.number().int().positive();

const list = z
  .string()
  .default('')
  .transform((text) => text.split(',').flatMap((item) => item.trim() || []));

const httpUrl = z.url({ protocol: /^https?$/, error: 'expected http(s) URLs, separated by commas' });

const schema = z
  .object({
    WATCH: list,
    POLICY_FILE: z.string().optional(),
    GRANT_SECONDS: count.max(3600).default(120),
    /** How long `check` waits for the wallet's latest decisions to be judged. */
    CATCH_UP_MS: count.default(10_000),
    CHECKS_PER_MINUTE: count.default(600),
    REQUESTS_PER_MINUTE: count.default(120_000),
    /** Where a browser reaches the board. Challenges name its host. */
    BOARD_URL: z.url({ protocol: /^https?$/, error: 'expected an http(s) URL' }).optional(),
    SIGN_IN_DAYS: count.max(365).default(30),
    /** Whether anyone who signs in may have their wallet watched, while fewer than `MAX_WALLETS` are. */
    OWNERS_MAY_WATCH: z.stringbool().default(false),
    MAX_WALLETS: count.default(100),
    /** On the sandbox, where the page's built-in wallet submits. It may be relative to the page. */
    SUI_PUBLIC_GRAPHQL_URL: z.string().optional(),
    /** Push services besides the browsers' own. */
    PUSH_ORIGINS: list.pipe(z.array(httpUrl.transform((url) => new URL(url).origin))),
    WEBHOOK_URLS: list.pipe(z.array(httpUrl)),
    WEBHOOK_SECRET: z
      .string()
      .regex(/^whsec_[A-Za-z0-9+/]{32,}={0,2}$/, 'expected whsec_ and at least 24 bytes in Base64')
      .optional(),
  })
  .refine(({ WEBHOOK_URLS, WEBHOOK_SECRET }) => WEBHOOK_URLS.length === 0 || WEBHOOK_SECRET, {
    path: ['WEBHOOK_SECRET'],
    error: 'webhooks need a secret, such as whsec_ and the output of "openssl rand -base64 32"',
  });

export type Settings = z.infer<typeof schema>;

export function readPermitsSettings(env: Environment): Settings {
  return readSettings(schema, env);
}
