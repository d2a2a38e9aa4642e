import { Ed25519Keypair } from '@mysten/sui/keypairs/ed25519';
import { addressOf } from '@shadowright/core/testing';
import { startRelayer } from '@shadowright/sandbox';
import { describe, expect, it, onTestFinished } from 'vitest';
import { diagnoseWalrus } from './diagnose.ts';
import { isWalrusConfigured, refuseDelegateWallet, walrusSettingsOf } from './settings.ts';

const seed = 'ab'.repeat(32);
const delegate = Ed25519Keypair.fromSecretKey(Buffer.from(seed, 'hex'));
const withKey = (key) => ({ MEMWAL_PRIVATE_KEY: key, MEMWAL_ACCOUNT_ID: addressOf('account') });

describe('the settings', () => {
  it.each([seed, ` 0x${seed.toUpperCase()}\n`, delegate.getSecretKey()])(
    'know the delegate in spelling %#',
    (key) => {
      expect(() => refuseDelegateWallet(withKey(key), delegate.toSuiAddress())).toThrow('must never hold');
      expect(() => refuseDelegateWallet(withKey(key), addressOf('other'))).not.toThrow();
    },
  );

  it('never quote a key that they refuse', () => {
    const mistyped = `${delegate.getSecretKey()}x`;
    expect(() => walrusSettingsOf(withKey(mistyped))).toThrow(
      /^MEMWAL_PRIVATE_KEY should be an Ed25519 key: 64 hex digits, or suiprivkey1….$/,
    );
  });

  it("never quote a password in the relayer's URL", () => {
    expect(() =>
      walrusSettingsOf({ ...withKey(seed), MEMWAL_SERVER_URL: 'http://me:secret@127.0.0.1' }),
    ).toThrow(/^MEMWAL_SERVER_URL must not hold a user name or password.$/);
  });

  it('take blanks for no configuration, and send no sandbox memory to a public relayer', () => {
    expect(isWalrusConfigured({ MEMWAL_PRIVATE_KEY: '', MEMWAL_SERVER_URL: ' ' })).toBe(false);
    expect(() => isWalrusConfigured({ ...withKey(seed), SUI_NETWORK: 'sandbox' })).toThrow(
      'set MEMWAL_SERVER_URL',
    );
  });
});

describe('the diagnosis', () => {
  it.each([
    [{}, []],
    [{ writesPaused: true }, ['Writes are paused']],
    [{ retiredAccount: true }, ['retired package']],
    [{ clockSkewMs: 600_000 }, ['clock is 10 minutes off']],
  ])('of a relayer with %o finds %o', async (faults, problems) => {
    const relayer = await startRelayer({ faults });
    onTestFinished(() => relayer.stop());
    const failed = (await diagnoseWalrus(relayer.env)).filter(({ ok }) => !ok);
    expect(failed.map(({ detail }) => detail)).toEqual(
      problems.map((words) => expect.stringContaining(words)),
    );
  });
});
