import { readNumbered } from '@shadowright/bus';
import { addressOf, anAction, memoriesOf } from '@shadowright/core/testing';
import { lessons, origins, watches, whichPredictor } from '@shadowright/shared';
import { EmbeddedTransport, runForTest } from '@shadowright/shared/testing';
import { describe, expect, it } from 'vitest';
import { licenceOf, verified } from '../../../../tests/support/licence.ts';
import { WalletStarter } from './wallet-starter.ts';

const wallet = addressOf('wallet');
const memories = memoriesOf(wallet, Array(5).fill({ action: anAction('stake') }));

describe('an import', () => {
  it('that a crash cut short leaves the wallet unwatched, and only the same file completes it', async () => {
    const transport = new EmbeddedTransport(':memory:');
    const context = await runForTest([], { transport });
    const { bus } = context;
    bus.answer(whichPredictor, async () => memories[0].predictor);
    const create = transport.create.bind(transport);
    transport.create = (stream, key, body) =>
      key.endsWith('.3') ? Promise.reject(new Error('Crashed.')) : create(stream, key, body);
    await expect(new WalletStarter(context).import(await verified(licenceOf(memories)))).rejects.toThrow(
      'Crashed.',
    );
    transport.create = create;

    await expect(new WalletStarter(context).watch(wallet, null)).rejects.toThrow('has not finished');
    await expect(
      new WalletStarter(context).import(await verified(licenceOf(memories.slice(0, 4)))),
    ).rejects.toThrow('already has a history');
    expect(await bus.get(watches, wallet)).toBeUndefined();

    await new WalletStarter(context).import(await verified(licenceOf(memories)));
    expect(await bus.get(origins, wallet)).toMatchObject({ source: 'import', inherited: 5 });
    expect(await Array.fromAsync(readNumbered(bus, lessons, wallet))).toEqual(memories);
    expect(await bus.get(watches, wallet)).toBeDefined();
  });

  it('is refused on another network', async () => {
    const context = await runForTest([], { env: { SUI_NETWORK: 'testnet' } });
    await expect(new WalletStarter(context).import(await verified(licenceOf(memories)))).rejects.toThrow(
      'is for sandbox',
    );
  });
});
