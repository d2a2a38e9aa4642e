import { Transaction } from '@mysten/sui/transactions';
import { Shadowright } from '@shadowright/client';
import { ONE_SUI, syntheticKeypair } from '@shadowright/sandbox';
import { expect } from 'vitest';
import { busyOwner, every, LANDLORD, pay } from './busy-owner.ts';
import { addAgent } from './callers.ts';
import { ledgerOf } from './permits.ts';

export const RENT = pay(LANDLORD, 600);

/** What a spender would write by itself: take this much through the allowance, and send it to `to`. */
export function spending(funder, { id, coin }, amount, to, tx = new Transaction()) {
  const withdrawal = tx.withdrawal({ amount, type: coin, from: 'allowance', allowance: id, funder });
  const balance = tx.moveCall({
    target: '0x2::allowance::balance_spend',
    typeArguments: [coin],
    arguments: [tx.object(id), withdrawal, tx.object('0x6')],
  });
  tx.moveCall({
    target: '0x2::balance::send_funds',
    typeArguments: [coin],
    arguments: [balance, tx.pure.address(to)],
  });
  return tx;
}

/** A busy owner whose rent falls due tomorrow, and an agent with gas and a token, whose key is `keypair`. */
export async function tenant(
  world,
  { routines = [every(14, 1, [RENT])], keypair = syntheticKeypair('agent'), ...life } = {},
) {
  const { chain, clock, call, url } = world;
  const owner = await busyOwner(world, 'tenant', routines, { days: 180, unrelatedEvery: 20, ...life });
  const { address: wallet, route } = owner;
  const spender = keypair.toSuiAddress();
  chain.fund(spender, ONE_SUI);
  const { token } = await addAgent(call, wallet);
  const chores = await owner.chores();
  const { id } = chores.find(({ steps }) => steps[0].action.target === LANDLORD) ?? chores[0];

  const allowances = async () => (await route('GET', 'allowances')).body.allowances;
  /** The owner signs, and the board asks for the chain to be read. */
  const sign = async ({ transaction }) => {
    expect(chain.execute(transaction).effects.status).toBe('SUCCESS');
    return (await route('POST', 'allowances/refresh')).body.allowances;
  };
  const handOver = (terms = {}, chore = id) =>
    route('PUT', `chores/${chore}/hand-over`, { spender, ...terms });
  return {
    ...owner,
    id,
    spender,
    token,
    allowances,
    sign,
    handOver,
    /** Gives the allowance as the board lists it, with its coin. */
    async handOverAndSign(terms, chore = id) {
      const listed = (await sign((await handOver(terms, chore)).body.allowance)).find(
        (each) => each.chore === chore,
      );
      return { ...listed, coin: listed.spent.coin };
    },
    async untilDue(lateMs = 60_000) {
      clock.advance((await owner.agenda())[0].dueAt - clock.now() + lateMs);
    },
    doChores: (options) => new Shadowright({ url, token }).doChores(keypair, options),
    /** Bytes of the spender's own making. */
    spend: (allowance, amount, to) => chain.bytes(spender, spending(wallet, allowance, amount, to)),
    events: async () =>
      (await ledgerOf(world.bus, wallet)).filter((name) => /^(allowance|paused)/.test(name)),
  };
}
