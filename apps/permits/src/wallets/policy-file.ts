import {
  describeIssues,
  InputError,
  messageOf,
  type PolicyDocument,
  parseAddress,
  policyDocumentSchema,
  resolvePolicy,
} from '@shadowright/core';
import { readYamlFile } from '@shadowright/shared';
import { z } from 'zod';

const fileSchema = policyDocumentSchema.extend({
  wallets: z.record(z.string(), policyDocumentSchema).optional(),
});

/** The operator's policy: one document for every wallet, and one more for each wallet that it names. */
export interface PolicyFile {
  /** Where replicas read different files, the one that started last wins. */
  readAt: number;
  documentsFor(wallet: string): PolicyDocument[];
}

export function readPolicyFile(path: string | undefined, readAt: number): PolicyFile {
  if (!path) return { readAt, documentsFor: () => [] };
  const content = readYamlFile(path);
  try {
    return { readAt, documentsFor: parsePolicyFile(content) };
  } catch (error) {
    throw new InputError(`${path}: ${messageOf(error)}`);
  }
}

function parsePolicyFile(content: unknown): PolicyFile['documentsFor'] {
  const file = fileSchema.safeParse(content);
  if (!file.success) throw new InputError(`The policy is not valid. ${describeIssues(file.error)}`);
  const { wallets = {}, ...general } = file.data;
  resolvePolicy(general);
  const named = new Map<string, PolicyDocument[]>();
  for (const [spelling, document] of Object.entries(wallets)) {
    try {
      const wallet = parseAddress(spelling);
      if (named.has(wallet)) throw new InputError('This wallet is listed twice.');
      resolvePolicy(general, document);
      named.set(wallet, [general, document]);
    } catch (error) {
      throw new InputError(`wallets.${spelling}: ${messageOf(error)}`);
    }
  }
  return (wallet) => named.get(wallet) ?? [general];
}
