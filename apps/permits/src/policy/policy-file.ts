import {
  describeIssues,
  InputError,
  messageOf,
  type PolicyDocument,
  parseAddress,
  resolvePolicy,
  writtenPolicySchema,
} from '@shadowright/core';
import { readYamlFile } from '@shadowright/shared';
import { type FindCoin, inSmallestUnits } from '@shadowright/sui';
import { z } from 'zod';

const fileSchema = writtenPolicySchema.extend({
  wallets: z.record(z.string(), writtenPolicySchema).optional(),
});

/** The operator's policy: one document for every wallet, and one more for each wallet that it names. */
export interface PolicyFile {
  /** Where replicas read different files, the one that started last wins. */
  readAt: number;
  documentsFor(wallet: string): PolicyDocument[];
}

export async function readPolicyFile(
  path: string | undefined,
  readAt: number,
  findCoin: FindCoin,
): Promise<PolicyFile> {
  if (!path) return { readAt, documentsFor: () => [] };
  const content = readYamlFile(path);
  try {
    return { readAt, documentsFor: await parsePolicyFile(content, findCoin) };
  } catch (error) {
    throw new InputError(`${path}: ${messageOf(error)}`);
  }
}

async function parsePolicyFile(content: unknown, findCoin: FindCoin): Promise<PolicyFile['documentsFor']> {
  const file = fileSchema.safeParse(content);
  if (!file.success) throw new InputError(`The policy is not valid. ${describeIssues(file.error)}`);
  const { wallets = {}, ...forAll } = file.data;
  const general = await inSmallestUnits(forAll, findCoin);
  resolvePolicy(general);
  const named = new Map<string, PolicyDocument[]>();
  for (const [spelling, written] of Object.entries(wallets)) {
    try {
      const wallet = parseAddress(spelling);
      if (named.has(wallet)) throw new InputError('This wallet is listed twice.');
      const document = await inSmallestUnits(written, findCoin);
      resolvePolicy(general, document);
      named.set(wallet, [general, document]);
    } catch (error) {
      throw new InputError(`wallets.${spelling}: ${messageOf(error)}`);
    }
  }
  return (wallet) => named.get(wallet) ?? [general];
}
