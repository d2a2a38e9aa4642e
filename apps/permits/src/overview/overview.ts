import { keyOf } from '@shadowright/bus';
import {
  agentTotals,
  type CoinAmount,
  isNotable,
  liveGrants,
  refsOf,
  SUI,
  type WalletState,
} from '@shadowright/core';
import { permitEvents } from '@shadowright/shared';
import type { Overview } from '@shadowright/shared/api';
import { choreViews } from '../chores/list.ts';
import { type NoticeNeeds, noticesOf } from '../notifications/notices.ts';
import type { Needs } from '../parts.ts';
import { actionView, amountView, coinInfo } from '../views/views.ts';
import { nameOf } from '../wallets/directory.ts';
import { memoryAt } from '../wallets/precedents.ts';
import { standingPrediction } from '../wallets/standing-prediction.ts';
import type { Wallet } from '../wallets/wallet.ts';
import { blockersOf } from './blockers.ts';
import { needsOf } from './needs.ts';
import { permissionViews } from './permissions.ts';

export type OverviewNeeds = NoticeNeeds & Needs<'credentials'>;

/** The owner's first screen: what needs them, what their agent may do, and what it has done. */
export async function overviewOf(needs: OverviewNeeds, opened: Wallet): Promise<Overview> {
  const { bus, clock, credentials, directory } = needs;
  const wallet = opened.address;
  const state = { ...(await opened.read()) };
  const now = clock.now();
  const sealed = await standingPrediction(needs, wallet, state.tally);
  const agents = await credentials.list(wallet, 'agent');
  const blockers = await blockersOf(needs, wallet, state, { isSealed: sealed !== undefined, agents });
  const situation = { wallet, state, sealed, blockers, now };
  const [permissions, chores, acts, events] = await Promise.all([
    permissionViews(needs, situation),
    choreViews(needs, wallet, state),
    Promise.all(state.agentWork.seqs.map((seq) => memoryAt(bus, wallet, seq))),
    Promise.all(state.ledger.notices.map((entry) => bus.get(permitEvents, keyOf(wallet, entry)))),
  ]);
  const amounts = (list: CoinAmount[]) => list.map((amount) => amountView(directory, amount));
  const totals = agentTotals(state.agentWork, now);
  const notices = await noticesOf(
    needs,
    chores,
    events.filter((event) => event !== undefined).filter(isNotable),
  );
  return {
    address: wallet,
    name: nameOf(directory, wallet),
    at: now,
    blockers,
    needs: needsOf(needs, situation, { chores, hasAgent: agents.length > 0 }),
    permissions,
    grants: liveGrants(state).map(({ digest, at, action, spent, landing }) => ({
      digest,
      at,
      action: actionView(action),
      spent: amounts(spent),
      cancellable: landing !== undefined && refsOf(landing).length > 0,
    })),
    acts: acts
      .filter((act) => act !== undefined)
      .map(({ seq, at, digest, action, footprint: { spent, received } }) => {
        return {
          seq,
          at,
          digest,
          action: actionView(action),
          spent: amounts(spent),
          received: amounts(received),
        };
      }),
    totals: { ...totals, spent: amounts(totals.spent) },
    coins: coinsOf(state).map((coin) => ({ coin, ...coinInfo(directory, coin) })),
    notices,
  };
}

/** Those of the wallet's recent actions, and those that have a limit already. */
function coinsOf({ history, ledger }: WalletState): string[] {
  const used = Object.values(history.actions).flatMap(({ action }) => action.coin ?? []);
  const limited = Object.values(ledger.policy.rules).flatMap(({ amountCaps, dailyBudget }) =>
    Object.keys({ ...amountCaps, ...dailyBudget }),
  );
  return [...new Set([SUI, ...used.reverse(), ...limited])];
}
