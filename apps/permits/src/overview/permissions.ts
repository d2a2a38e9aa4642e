import {
  licensedRecords,
  permissionByLicence,
  permissionsByHandOver,
  type Reason,
  type StandingPrediction,
  type WalletState,
} from '@shadowright/core';
import type { Permission } from '@shadowright/shared/api';
import type { Needs } from '../parts.ts';
import { actionView, amountView } from '../views/views.ts';
import { loadPrecedents } from '../wallets/precedents.ts';

export interface Situation {
  wallet: string;
  state: WalletState;
  sealed: StandingPrediction | undefined;
  blockers: Reason[];
  now: number;
}

/** What the wallet's agent may do, soonest first. */
export async function permissionViews(
  { bus, directory }: Needs<'bus' | 'directory'>,
  { wallet, state, sealed, blockers, now }: Situation,
): Promise<Permission[]> {
  const byLicence = sealed
    ? licensedRecords(state, now).map(async (record) =>
        permissionByLicence(
          state,
          { record, sealed, precedents: await loadPrecedents(bus, wallet, record) },
          now,
        ),
      )
    : [];
  const permissions = [...permissionsByHandOver(state, now), ...(await Promise.all(byLicence))];
  return permissions
    .sort(
      (a, b) => Number(a.state === 'held') - Number(b.state === 'held') || (a.dueAt ?? 0) - (b.dueAt ?? 0),
    )
    .map((permission) => ({
      ...permission,
      action: actionView(permission.action),
      most: permission.most.map((amount) => amountView(directory, amount)),
      state: blockers.length > 0 ? 'held' : permission.state,
      reasons: [...blockers, ...permission.reasons],
    }));
}
