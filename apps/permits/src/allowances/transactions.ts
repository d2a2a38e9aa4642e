import {
  type Allowance,
  allowancesInUse,
  fitsTerms,
  InputError,
  type Ledger,
  limitsFor,
  liveAllowances,
  type Memory,
  stepsOfRound,
  type Terms,
  whyNoAllowance,
  whyRevoke,
} from '@shadowright/core';
import { prepareAllowance } from '@shadowright/shared';
import type { AllowanceOffer, TopUp } from '@shadowright/shared/api';
import type { Needs } from '../parts.ts';
import { amountView } from '../views/views.ts';
import { memoryAt } from '../wallets/precedents.ts';
import type { Wallet } from '../wallets/wallet.ts';
import { refreshAllowances } from './sync.ts';
import { limitsView } from './views.ts';

// The transactions that an owner signs. Each is dry-run first.

export type TransactionNeeds = Needs<'bus' | 'clock' | 'directory'>;

export interface Offering {
  chore: string;
  terms: Terms;
  /** The first round that the allowance is to pay. */
  round: number;
  topUp: boolean;
}

/** The owner's latest transaction of each step. */
export async function precedentsOf(
  { bus }: Needs<'bus'>,
  wallet: string,
  { steps }: Terms,
): Promise<Memory[]> {
  const memories = await Promise.all(
    steps.map(({ precedents }) => memoryAt(bus, wallet, precedents.at(-1) ?? 0)),
  );
  return memories.filter((memory) => memory !== undefined);
}

/** Creates the allowance for these terms, in place of any that the chore has. Null if they name no spender, or have one. */
export async function offerAllowance(
  needs: TransactionNeeds,
  opened: Wallet,
  offering: Offering,
): Promise<AllowanceOffer | null> {
  const { bus, clock, directory } = needs;
  const { chore, terms, round } = offering;
  if (!terms.spender) return null;
  const wallet = opened.address;
  const precedents = await precedentsOf(needs, wallet, terms);
  const whyNot = whyNoAllowance(terms, precedents);
  if (whyNot) throw new InputError(`An allowance cannot carry this chore. ${whyNot}`);
  if ([wallet, ...terms.steps.map(({ action }) => action.target)].includes(terms.spender))
    throw new InputError(
      "The spender must be the agent's own address, and neither the wallet nor a recipient.",
    );

  // One may have been signed since the last poll.
  await refreshAllowances(needs, opened);
  const { ledger } = await opened.read();
  const limits = limitsFor(terms, round);
  const replaces = liveAllowances(ledger, clock.now()).filter((each) => each.chore === chore);
  if (!limits || replaces.some((each) => fitsTerms(each, terms, stepsOfRound(terms, round)))) return null;
  const { coin, lifetimeCap } = limits;
  const others = allowancesInUse(ledger, clock.now()).filter((each) => each.chore !== chore);
  const wanted = offering.topUp ? lifetimeCap + leftIn(others, coin) : 0n;
  const { transaction, topUp } = await bus.ask(prepareAllowance, {
    wallet,
    task: {
      kind: 'create',
      chore,
      limits,
      wanted,
      replaces,
      precedents: precedents.map(({ digest }) => digest),
    },
  });
  return {
    ...limitsView(directory, limits, terms.timeZone),
    transaction,
    topUp: topUp > 0n ? amountView(directory, { coin, amount: topUp }) : null,
  };
}

export async function revoking(
  { bus }: Needs<'bus'>,
  wallet: string,
  allowances: Allowance[],
): Promise<{ transaction: string }> {
  const { transaction } = await bus.ask(prepareAllowance, { wallet, task: { kind: 'revoke', allowances } });
  return { transaction };
}

/** Revokes a chore's unwanted allowances. Null if it has none, or if the chain cannot say now: they stay listed either way. */
export async function offerRevoking(
  needs: Needs<'bus' | 'clock'>,
  wallet: Wallet,
  chore: string,
): Promise<{ transaction: string } | null> {
  if ((await wallet.read()).ledger.handOvers[chore]?.terms.spender)
    await refreshAllowances(needs, wallet).catch(() => {});
  const [{ ledger }, now] = [await wallet.read(), needs.clock.now()];
  const unwanted = liveAllowances(ledger, now).filter(
    (each) => each.chore === chore && whyRevoke(ledger, each, now),
  );
  return unwanted.length > 0 ? revoking(needs, wallet.address, unwanted).catch(() => null) : null;
}

/** Fills the address balance for all that the allowances of this coin have left. */
export async function toppingUp(
  needs: TransactionNeeds,
  wallet: string,
  ledger: Ledger,
  coin: string,
): Promise<TopUp> {
  const wanted = { coin, amount: leftIn(allowancesInUse(ledger, needs.clock.now()), coin) };
  const { transaction, topUp } = await needs.bus.ask(prepareAllowance, {
    wallet,
    task: { kind: 'top-up', wanted },
  });
  return { transaction, amount: amountView(needs.directory, { coin, amount: topUp }) };
}

function leftIn(allowances: Allowance[], coin: string): bigint {
  return allowances.reduce(
    (sum, each) => sum + (each.coin === coin ? each.lifetimeCap - each.spent : 0n),
    0n,
  );
}
