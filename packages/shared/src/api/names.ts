import { z } from 'zod';

/**
 * `GET /v1/wallets/:address/names`, and the answer to `PUT …/names/:named` with `{name}` and to `DELETE …/names/:named`.
 * `:named` is a recipient's address, or the wallet's own.
 */
export const nameListSchema = z.object({
  /** By address. The wallet's own name is under its address. */
  names: z.record(z.string(), z.string()),
  /** Those whom the owner has paid lately, latest first, named or not. */
  recipients: z.array(z.string()),
});
export type NameList = z.infer<typeof nameListSchema>;
