import { DAY, HOUR, MINUTE } from '@shadowright/core';
import { type Chain, madeUpAddress, ONE_SUI, type Step } from '@shadowright/sandbox';
import { lessons, startWatching } from '@shadowright/shared';
import type { Agenda, ChoreList } from '@shadowright/shared/api';
import { type Rig, until } from './rig.ts';

const OTHER_RECIPIENTS = 150;

export interface OwnerSize {
  weeks: number;
  /** Weekly payments, each to a recipient of its own. */
  chores: number;
  /** Unrelated payments. */
  othersAWeek: number;
  requests: number;
}

/** About 100 and 10,000 memories. */
export const OWNER_SIZES = {
  small: { weeks: 25, chores: 2, othersAWeek: 2, requests: 1 },
  large: { weeks: 100, chores: 8, othersAWeek: 92, requests: 10 },
} satisfies Record<string, OwnerSize>;

export interface Owner {
  wallet: string;
  chores: string[];
  /** The agenda's bytes for a round that is due. */
  transaction: string;
}

/** A watched owner whose chores are all handed over and due, and who has requests to answer. */
export async function addOwner(rig: Rig, chain: Chain, name: string, size: OwnerSize): Promise<Owner> {
  const { bus } = rig.self;
  const { address: wallet } = chain.wallet(name);
  const pay = (to: string): Step => ({ do: 'send', to: madeUpAddress(name, to), amount: ONE_SUI / 100n });
  const history = paymentsOf(size, Date.now()).map(({ to, at }) => ({ ...pay(to), at }));
  chain.script(wallet, history);
  await startWatching(bus, wallet, Date.now());
  await until(async () => (await bus.get(lessons, `${wallet}.${history.length}`)) !== undefined, 250);

  const route = `/v1/wallets/${wallet}`;
  const chores = (await rig.call<ChoreList>('GET', `${route}/chores`)).chores.map(({ id }) => id);
  for (const id of chores) await rig.call('PUT', `${route}/chores/${id}/hand-over`, { hitsNeeded: 0 });
  for (let request = 0; request < size.requests; request++)
    await rig.call('POST', `${route}/check`, {
      transaction: chain.bytes(wallet, pay(`stranger ${request}`)),
    });
  const due = (await rig.call<Agenda>('GET', `${route}/agenda`)).items.flatMap(
    (item) => item.transaction ?? [],
  );
  if (due.length < size.chores)
    throw new Error(`Only ${due.length} of ${name}'s ${size.chores} chores are due.`);
  return { wallet, chores, transaction: due[0] ?? '' };
}

/** The chores are five hours apart, and the last fell due an hour before `now`. */
function paymentsOf({ weeks, chores, othersAWeek }: OwnerSize, now: number): { to: string; at: number }[] {
  const rounds = Array.from({ length: weeks * chores }, (_, index) => ({
    to: `chore ${index % chores}`,
    at: now - (1 + Math.floor(index / chores)) * 7 * DAY - (1 + 5 * (index % chores)) * HOUR,
  }));
  const count = weeks * othersAWeek;
  const others = Array.from({ length: count }, (_, index) => ({
    to: `other ${Number.parseInt(madeUpAddress('recipient', index).slice(-4), 16) % OTHER_RECIPIENTS}`,
    at: now - Math.round(((index + 1) / count) * weeks * 7 * DAY) + 7 * MINUTE,
  }));
  return [...rounds, ...others].sort((a, b) => a.at - b.at);
}
