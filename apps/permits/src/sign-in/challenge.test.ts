import { addressOf } from '@shadowright/core/testing';
import { expect, it } from 'vitest';
import { newChallenge, readChallenge } from './challenge.ts';

const SCOPE = { wallet: addressOf('wallet'), host: 'board.example', network: 'mainnet' };
const { message, expiresAt } = newChallenge('secret', SCOPE, 1000);

it('reads a challenge only for its own instance, wallet, host and network', () => {
  expect(readChallenge('secret', SCOPE, message)).toMatchObject({ expiresAt });
  expect(readChallenge('another', SCOPE, message)).toBeUndefined();
  for (const change of [{ wallet: addressOf('other') }, { host: 'board.example:1' }, { network: 'testnet' }])
    expect(readChallenge('secret', { ...SCOPE, ...change }, message)).toBeUndefined();
});

it('refuses a challenge with any character changed, dropped or added', () => {
  for (let at = 0; at < message.length; at++) {
    const [before, after] = [message.slice(0, at), message.slice(at + 1)];
    for (const middle of [message[at] === '1' ? '2' : '1', '', `${message[at]}\n`])
      expect(readChallenge('secret', SCOPE, before + middle + after)).toBeUndefined();
  }
});
