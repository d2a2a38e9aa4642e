import type { Network } from '@shadowright/core';

/** Null for the sandbox, whose transactions no explorer knows. */
export function transactionLink(network: Network, digest: string): string | null {
  return network === 'sandbox' ? null : `https://suiscan.xyz/${network}/tx/${encodeURIComponent(digest)}`;
}

export function blobLink(network: Network, blobId: string): string | null {
  return network === 'sandbox' ? null : `https://walruscan.com/${network}/blob/${encodeURIComponent(blobId)}`;
}
