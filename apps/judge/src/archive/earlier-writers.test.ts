import { DAY, sha256, signingKeyFromSeed, signText } from '@shadowright/core';
import { itemOf, walrusSettingsOf } from '@shadowright/memory';
import { origins, watches } from '@shadowright/shared';
import { describe, expect, it } from 'vitest';
import { hashesOf, historyOf, MINUTE, startWalrus, WALLET } from '../../../../tests/support/walrus.ts';

const memories = historyOf(5);

/** Restores the wallet on a new bus, adds a memory, and lets everything be renewed. */
async function carryOn({ clock, relayer, startJudge, restore }, env) {
  const { bus, teach, stored, stop } = await startJudge({ env });
  await expect.poll(() => bus.get(watches, WALLET)).toBeDefined();
  expect(await bus.get(origins, WALLET)).toMatchObject({ source: 'restore', inherited: 5 });
  const longer = historyOf(1, { after: memories });
  await teach(longer.slice(5));
  await stored(6);
  for (const days of [20, 2]) {
    clock.jump(days * DAY);
    await clock.pass(3 * MINUTE);
  }
  await stop();
  expect(hashesOf(await restore())).toEqual(hashesOf(longer));
  return relayer.vault.memories().map(({ namespace }) => namespace.split('/')[4]);
}

describe('what an earlier writer left on Walrus', () => {
  it('is restored from version 1, whose namespaces name the address, and these go once it is renewed', async () => {
    const walrus = await startWalrus();
    const { signingKey } = walrusSettingsOf(walrus.relayer.env);
    const namespace = `shadowright/sandbox/${WALLET}/1:1:0/lessons/1-80`;
    for (const { seq, text } of memories) {
      const line = `${seq}-${seq} through=5 confirmed=0`;
      const signature = signText(signingKey, `shadowright-stamp/1 ${namespace} ${line} ${sha256(text)}`);
      walrus.relayer.vault.accept(
        namespace,
        `${text}\n#shadowright-stamp/1 ${line} ${signingKey.publicKey} ${signature}`,
        null,
      );
    }
    walrus.clock.jump(MINUTE);
    expect(hashesOf(await walrus.restore())).toEqual(hashesOf(memories));
    expect(await carryOn(walrus)).toEqual(['packs', 'marks']);
  });

  it('is restored from a former delegate key, once that is trusted', async () => {
    const walrus = await startWalrus();
    const former = walrusSettingsOf({
      ...walrus.relayer.env,
      SUI_NETWORK: 'sandbox',
      MEMWAL_PRIVATE_KEY: '07'.repeat(32),
    });
    for (const { seq, text } of memories) {
      const claims = { wallet: WALLET, from: seq, to: seq, through: 5, confirmed: 0, controlsAt: 0 };
      const item = itemOf(former, { ...claims, kind: 'lesson', era: { at: 1, start: 1, follows: 0 } }, text);
      walrus.relayer.vault.accept(item.namespace, item.text, null);
    }
    walrus.clock.jump(MINUTE);
    const { publicKey } = signingKeyFromSeed(Buffer.alloc(32, 7));
    await expect(walrus.restore()).rejects.toThrow(`If ${publicKey} is a former delegate key`);
    expect(await carryOn(walrus, { MEMWAL_TRUSTED_KEYS: publicKey })).toEqual(['packs', 'marks']);
  });
});
