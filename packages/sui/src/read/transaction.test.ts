import { InputError, SUI } from '@shadowright/core';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { classify } from '../classify/classify.ts';
import { APP, AT, FRIEND, id, lineOf, ME, ONE, payment } from '../testing/example.ts';
import { readTransaction } from './transaction.ts';

const node = () => JSON.parse(lineOf(payment(ONE), 7));

describe('reading a transaction', () => {
  it('gives its sender, time and checkpoint', () => {
    expect(readTransaction(node())).toMatchObject({
      sender: ME,
      at: AT,
      checkpoint: 7,
      gasBudget: 50_000_000n,
    });
  });

  it.each(['GENESIS', 'CONSENSUS_COMMIT_PROLOGUE_V4', 'SOMETHING_NEW'])(
    'skips a system transaction: %s',
    (kind) => {
      const json = node();
      json.transactionJson = { sender: '0x0', kind: { kind } };
      json.effects.balanceChangesJson = null;
      expect(classify(readTransaction(json))).toEqual({ skip: 'a system transaction' });
    },
  );

  it.each(['balanceChangesJson', 'effectsJson', 'events', 'timestamp', 'checkpoint'])(
    'refuses a success whose %s the node failed to give',
    (field) => {
      const json = node();
      json.effects[field] = null;
      expect(() => readTransaction(json)).toThrow(new RegExp(`effects\\.${field}`));
    },
  );

  it('reads a time in any zone, and does not guess a missing one', () => {
    const at = (timestamp: string) =>
      readTransaction({ ...node(), effects: { ...node().effects, timestamp } }).at;
    expect([at('2026-03-01 12:00:00Z'), at('2026-03-01T14:00:00.000+0200')]).toEqual([AT, AT]);
    expect(() => at('2026-03-01T12:00:00')).toThrow('with its zone');
  });

  it('refuses an amount that JSON has rounded', () => {
    const json = node();
    json.effects.balanceChangesJson[0].amount = 2 ** 60;
    expect(() => readTransaction(json)).toThrow(/balanceChangesJson\.0\.amount/);
  });

  it('refuses a kind that was respelt, which would pass for one that it does not know', () => {
    const json = JSON.parse(lineOf(payment(ONE)).replace('"INPUT"', '"input"'));
    expect(() => readTransaction(json)).toThrow(/kind: expected a name in capitals/);
  });

  it('reports a command that it does not know', () => {
    const json = node();
    json.transactionJson.kind.programmableTransaction.commands.push({ teleport: {} });
    expect(classify(readTransaction(json))).toMatchObject({
      activity: { action: { category: 'other' }, footprint: { calls: ['unknown command'] } },
    });
  });

  it('refuses a type that is nested without end', () => {
    const json = node();
    json.effects.balanceChangesJson[0].coinType = `${'0x2::a::A<'.repeat(50_000)}u8${'>'.repeat(50_000)}`;
    expect(() => readTransaction(json)).toThrow(/expected a Move type/);
  });

  it('either classifies or gives an InputError, whichever value is damaged', async () => {
    const line = lineOf({
      does: (tx) => tx.moveCall({ target: `${APP}::pool::swap`, arguments: [tx.pure.address(FRIEND)] }),
      moves: [[-ONE, SUI]],
      events: [`${APP}::pool::SwapEvent`],
      objects: [{ id: id('1'), type: `${APP}::nft::Nft`, from: ME, to: FRIEND }],
    });
    const damage = fc.tuple(fc.nat(75), fc.option(fc.jsonValue({ maxDepth: 2 }), { nil: undefined }));
    await fc.assert(
      fc.property(damage, ([place, junk]) => {
        let seen = 0;
        const json = JSON.parse(line, (_, value) => (seen++ === place ? junk : value));
        try {
          classify(readTransaction(json));
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
        }
      }),
      { numRuns: 500 },
    );
  });
});
