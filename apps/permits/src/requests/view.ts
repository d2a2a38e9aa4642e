import { type Memory, type Request, recordOf, stateOfRequest, type WalletState } from '@shadowright/core';
import type { RequestView } from '@shadowright/shared/api';
import type { Needs } from '../parts.ts';
import { actionView, amountView } from '../views/views.ts';
import { memoryAt } from '../wallets/precedents.ts';

export type RequestViewNeeds = Needs<'bus' | 'clock' | 'directory'>;

/** `usual` tells of the owner's history, so only the owner gets it. */
export async function requestView(
  needs: RequestViewNeeds,
  { wallet, state, forOwner }: { wallet: string; state: WalletState; forOwner: boolean },
  request: Request,
): Promise<RequestView> {
  const { clock, directory } = needs;
  const { id, kind, chore, askedAt, expiresAt, digest, reasons } = request;
  const { action, footprint } = request.activity;
  const standing = stateOfRequest(request, state, clock.now());
  const usual =
    forOwner && standing === 'pending' ? await closestPrecedent(needs, wallet, state, request) : undefined;
  return {
    ...{ id, kind, state: standing, chore, askedAt, expiresAt, digest, reasons },
    action: actionView(action),
    spent: footprint.spent.map((spent) => amountView(directory, spent)),
    received: footprint.received.map((received) => amountView(directory, received)),
    paid: footprint.paid.map((paid) => ({ ...amountView(directory, paid), to: paid.to })),
    objectsOut: footprint.objectsOut,
    calls: footprint.calls,
    usual: usual
      ? {
          action: actionView(usual.action),
          amount:
            usual.action.coin && usual.amount !== null
              ? amountView(directory, { coin: usual.action.coin, amount: usual.amount })
              : null,
          at: usual.at,
        }
      : null,
  };
}

/** The owner's latest transaction of the action or else, of those with its category and coin, the one that they do most. */
function closestPrecedent(
  { bus }: Needs<'bus'>,
  wallet: string,
  { history, ledger }: WalletState,
  { activity: { action } }: Request,
): Promise<Memory | undefined> {
  const own = recordOf(history, ledger.policy, action);
  const alike = Object.values(history.actions)
    .filter((record) => record.action.category === action.category && record.action.coin === action.coin)
    .sort((a, b) => a.seqs.length - b.seqs.length);
  return memoryAt(bus, wallet, own?.seqs.at(-1) ?? alike.at(-1)?.seqs.at(-1) ?? 0);
}
