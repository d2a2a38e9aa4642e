import { TEST_KEYS } from '@shadowright/core/testing';
import { readLicenceJson, signLicence, verifyLicence } from '@shadowright/memory/portable';

/** An export of these memories, as `JSON.parse` would give it. */
export function licenceOf(memories, controls = {}) {
  const { wallet, hash: head } = memories.at(-1);
  const facts = { network: 'sandbox', wallet, exportedAt: 1, count: memories.length, head };
  return { ...signLicence(TEST_KEYS.signing, facts, controls), memories: memories.map(({ text }) => text) };
}

export const verified = async (file, trust) =>
  verifyLicence(await readLicenceJson([JSON.stringify(file)]), { trust });
