import { SUI } from '@shadowright/core';
import { describe, expect, it } from 'vitest';
import { FRAMEWORK } from '../move-types.ts';
import { APP, FRIEND, id, ME, ONE } from '../testing/example.ts';
import { ITEM, kiosk, pet, read } from '../testing/readings.ts';

describe('an item that is locked in a kiosk', () => {
  const capFor = (to, type = `${FRAMEWORK}::kiosk::KioskOwnerCap`) => ({ id: id('8'), type, from: null, to });
  const calls = (...names) => names.map((name) => `0x2::kiosk::${name}`);
  const gift = { category: 'nft', verb: 'send', target: FRIEND };

  it.each([
    ['listed and bought back', calls('list', 'purchase', 'new', 'lock'), capFor(FRIEND)],
    [
      'sold with a purchase cap',
      calls('list_with_purchase_cap', 'purchase_with_cap', 'lock'),
      capFor(FRIEND),
    ],
    [
      'put in a personal kiosk',
      calls('list', 'purchase', 'lock'),
      capFor(FRIEND, `${APP}::personal_kiosk::PersonalKioskCap`),
    ],
  ])('is a gift when it is %s, whatever royalty is paid', (_, does, cap) => {
    expect(read({ does, objects: [kiosk, cap] })).toMatchObject(gift);
    expect(read({ does, objects: [kiosk, cap], moves: [[-ONE, SUI]] })).toMatchObject(gift);
  });

  it("is a gift when a marketplace's call is given the recipient", () => {
    const does = (tx) =>
      tx.moveCall({
        target: `${APP}::kiosk_transfers::transfer_with_purchase_cap`,
        arguments: [tx.pure.id(ITEM), tx.pure.address(FRIEND)],
      });
    expect(read({ does, objects: [kiosk, pet('OBJECT', 'OBJECT')] })).toMatchObject(gift);
  });

  it.each([
    [
      'old profits are withdrawn too',
      { does: calls('list', 'purchase', 'withdraw', 'lock'), moves: [[ONE, SUI]] },
    ],
    ['it was listed for nothing beforehand', { does: calls('purchase_with_cap', 'new', 'lock') }],
    ['the whole kiosk changes hands', { does: calls('set_owner_custom') }],
    [
      'only events tell of the listing and the purchase',
      {
        does: [`${APP}::pets::run`],
        events: ['ItemListed', 'ItemPurchased'].map((name) => `0x2::kiosk::${name}`),
      },
    ],
  ])('is a gift where %s', (_, example) => {
    expect(read({ ...example, objects: [kiosk, capFor(FRIEND)] })).toMatchObject(gift);
  });

  it('is a gift when it is taken off the market first', () => {
    expect(read({ does: calls('delist', 'take'), objects: [kiosk, pet('OBJECT', FRIEND)] })).toMatchObject(
      gift,
    );
  });

  it.each([
    ['buy', calls('list', 'purchase', 'lock'), []],
    ['mint', [`${APP}::launchpad::mint`, ...calls('lock')], [capFor(FRIEND)]],
  ])('is no gift or move where a price is paid: %s', (verb, does, caps) => {
    expect(read({ does, objects: [kiosk, ...caps], moves: [[-50n * ONE, SUI]] }).verb).toBe(verb);
  });

  it('is bought when it is listed only afterwards', () => {
    const example = { does: calls('purchase', 'lock', 'list'), objects: [kiosk], moves: [[-ONE, SUI]] };
    expect(read(example).verb).toBe('buy');
  });

  it("only moves between the wallet's own kiosks", () => {
    expect(read({ does: calls('list', 'purchase', 'lock'), objects: [kiosk, capFor(ME)] }).verb).toBe('move');
  });

  it('is bought when someone else listed it', () => {
    expect(
      read({ does: calls('purchase', 'new', 'lock'), objects: [kiosk, capFor(FRIEND)], moves: [[-ONE, SUI]] })
        .verb,
    ).toBe('buy');
  });
});
