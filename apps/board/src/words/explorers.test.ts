import { expect, test } from 'vitest';
import { blobLink, transactionLink } from './explorers.ts';

test('an id stays one segment of its explorer’s path', () => {
  expect(blobLink('mainnet', 'a/b?c')).toBe('https://walruscan.com/mainnet/blob/a%2Fb%3Fc');
  expect(transactionLink('testnet', 'Abc')).toBe('https://suiscan.xyz/testnet/tx/Abc');
});

test('nothing of the sandbox is linked', () => {
  expect([blobLink('sandbox', 'a'), transactionLink('sandbox', 'a')]).toEqual([null, null]);
});
