import { z } from 'zod';
import { type Policy, policyDocumentSchema, resolvePolicy } from '../policy.ts';

export const policySourceSchema = z.object({
  /** The parts of the operator's file that apply to this wallet. */
  file: z.array(policyDocumentSchema),
  /** When that file was read; 0 if it came with a restore or an import. */
  fileReadAt: z.int(),
  /** Set through the API, and laid over the file. */
  own: policyDocumentSchema.nullable(),
});
export type PolicySource = z.infer<typeof policySourceSchema>;

export function policyFrom({ file, own }: PolicySource): Policy {
  return resolvePolicy(...file, own ?? {});
}
