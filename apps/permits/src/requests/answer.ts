import { isDeepStrictEqual } from 'node:util';
import { keyOf } from '@shadowright/bus';
import {
  type Activity,
  decideAnswer,
  type Request,
  requestDetailsSchema,
  revealDetails,
  sameAction,
  stateOfRequest,
  type WalletState,
} from '@shadowright/core';
import { permitEvents, refreshBytes, simulate } from '@shadowright/shared';
import { readUnsigned } from '@shadowright/sui';
import { catchUpWithChain } from '../check/catch-up.ts';
import { markAsOwners, markAsRefused } from '../check/whose-act.ts';
import { HttpError } from '../http/api.ts';
import type { Needs } from '../parts.ts';
import type { Wallet } from '../wallets/wallet.ts';

export type AnswerNeeds = Needs<'bus' | 'clock' | 'sealKeys' | 'settings'>;

export function requestIn({ ledger }: WalletState, id: string): Request {
  const request = ledger.requests.find((known) => known.id === id);
  if (!request) throw new HttpError(404, 'This wallet has no such request.');
  return request;
}

/** Giving the same answer again changes nothing. */
export async function answerRequest(
  needs: AnswerNeeds,
  wallet: Wallet,
  id: string,
  answer: 'approved' | 'declined',
): Promise<void> {
  await wallet.write((state) => {
    const request = requestIn(state, id);
    if (request.answer === answer) return undefined;
    const now = needs.clock.now();
    const events = decideAnswer(state, request, answer, now);
    if (!events) throw new HttpError(409, `This request is ${stateOfRequest(request, state, now)} already.`);
    return events;
  });
  const { kind, digest } = requestIn(await wallet.read(), id);
  if (kind === 'approval')
    await (answer === 'approved' ? markAsOwners : markAsRefused)(needs, wallet.address, digest);
}

/** The request's transaction for the owner's own wallet, rebuilt if its inputs have been used since. */
export async function transactionToSign(needs: AnswerNeeds, wallet: Wallet, id: string): Promise<string> {
  const { bus, clock, sealKeys } = needs;
  const caller = 'owner';
  // It may have been done since the last poll, and must not be done twice.
  if ((await catchUpWithChain(needs, wallet, { caller })) === undefined)
    throw new HttpError(503, 'The wallet is still being read. Try again shortly.');
  const state = await wallet.read();
  const request = requestIn(state, id);
  if (request.kind !== 'approval' || stateOfRequest(request, state, clock.now()) !== 'pending') {
    throw new HttpError(409, 'This request is not waiting for a signature.');
  }
  const event = await bus.get(permitEvents, keyOf(wallet.address, request.entry));
  const asked = event && revealDetails(sealKeys.secret, event.data, requestDetailsSchema).transaction;
  if (!asked || readUnsigned(asked).sender !== wallet.address) {
    throw new HttpError(409, 'Only the agent can send this transaction. Allow it once instead.');
  }

  const simulation = await bus.ask(simulate, { wallet: wallet.address, transaction: asked, caller });
  const fresh =
    simulation.outcome === 'succeeded'
      ? { ...simulation, transaction: asked }
      : await bus.ask(refreshBytes, { wallet: wallet.address, transaction: asked });
  if (!('activity' in fresh)) throw new HttpError(409, `It can no longer run. ${fresh.reason}`);
  if (!movesTheSame(fresh.activity, request.activity)) {
    throw new HttpError(
      409,
      'It would now move something else than was asked. Decline it, and let the agent ask again.',
    );
  }
  await markAsOwners(needs, wallet.address, readUnsigned(fresh.transaction).digest);
  return fresh.transaction;
}

function movesTheSame(a: Activity, b: Activity): boolean {
  const lists = ['spent', 'paid', 'objectsOut'] as const;
  return (
    sameAction(a.action, b.action) &&
    lists.every((list) => isDeepStrictEqual(a.footprint[list], b.footprint[list]))
  );
}
