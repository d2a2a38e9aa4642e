import {
  type Chore,
  choresOf,
  type Draft,
  decideHandOver,
  decideOnTime,
  decideReject,
  decideSkip,
  decideTakeBack,
  keptEndOf,
  standingOf,
  type Terms,
  type WalletState,
  withChanges,
} from '@shadowright/core';
import {
  agendaQuerySchema,
  agendaSchema,
  type ChoreAnswer,
  type ChoreView,
  choreAnswerSchema,
  choreListSchema,
  choreQuerySchema,
  type HandOverBody,
  handOverBodySchema,
  termsPreviewSchema,
} from '@shadowright/shared/api';
import { offerAllowance, offerRevoking } from '../allowances/transactions.ts';
import { type Api, HttpError, itemParams, type WalletAtNeeds, walletAt, walletParams } from '../http/api.ts';
import type { Wallet } from '../wallets/wallet.ts';
import { type AgendaNeeds, agendaOf } from './agenda.ts';
import { choreViews, type ListNeeds, proposalFor, viewingOf } from './list.ts';
import { choreView, termsView } from './views.ts';

const CHORE = '/v1/wallets/:address/chores/:id';
const answer = { params: itemParams, response: { 200: choreAnswerSchema } };
const body = handOverBodySchema.nullish();

export function choreRoutes(api: Api, needs: AgendaNeeds & ListNeeds & WalletAtNeeds): void {
  const { clock } = needs;

  api.get(
    '/v1/wallets/:address/chores',
    {
      config: { access: 'owner' },
      schema: {
        summary: "The owner's chores, with the terms on which each could be handed over",
        params: walletParams,
        querystring: choreQuerySchema,
        response: { 200: choreListSchema },
      },
    },
    async ({ params, query }) => {
      const wallet = await walletAt(needs, params);
      return {
        chores: await choreViews(needs, wallet.address, { ...(await wallet.read()) }, query.timeZone),
      };
    },
  );

  api.get(
    '/v1/wallets/:address/agenda',
    {
      config: { access: 'agent' },
      schema: {
        summary: 'The next step of each chore that is handed over, with its bytes once it is due',
        params: walletParams,
        querystring: agendaQuerySchema,
        response: { 200: agendaSchema },
      },
    },
    async ({ params, query, caller }) => ({
      items: await agendaOf(
        needs,
        await walletAt(needs, params),
        query,
        `${caller.id ?? caller.role}:expected`,
      ),
    }),
  );

  api.post(
    `${CHORE}/preview`,
    {
      config: { access: 'owner' },
      schema: {
        summary: 'The terms that a hand-over would fix',
        params: itemParams,
        body,
        response: { 200: termsPreviewSchema },
      },
    },
    async ({ params, body }) => {
      const wallet = await walletAt(needs, params);
      const state = { ...(await wallet.read()) };
      const chore = choreIn(state, params.id, clock.now());
      const { terms } = await termsFor(needs, wallet, state, chore, body ?? {});
      const { state: licence } = standingOf({ standing: chore.standing, terms }, state.ledger.policy);
      return {
        ...termsView(viewingOf(needs, wallet.address, state), terms),
        supervised: licence !== 'licensed',
      };
    },
  );

  api.put(
    `${CHORE}/hand-over`,
    {
      config: { access: 'owner' },
      schema: { summary: 'Hand a chore over, change its terms or renew it', body, ...answer },
    },
    async ({ params, body }) => {
      const wallet = await walletAt(needs, params);
      // Dry-run first, so that terms which Sui would refuse change nothing.
      const before = { ...(await wallet.read()) };
      const { terms } = await termsFor(
        needs,
        wallet,
        before,
        choreIn(before, params.id, clock.now()),
        body ?? {},
      );
      const allowance = await offerAllowance(needs, wallet, {
        chore: params.id,
        terms,
        round: 0,
        topUp: true,
      });
      const view = await act(needs, wallet, params.id, async (chore, state) => {
        const given = await termsFor(needs, wallet, state, chore, body ?? {});
        // A default end moves with the clock, and must be the one in the allowance.
        return decideHandOver(
          state,
          chore,
          { ...given, terms: { ...given.terms, endsAt: terms.endsAt } },
          clock.now(),
        );
      });
      return { ...view, allowance, revoke: allowance ? null : await offerRevoking(needs, wallet, params.id) };
    },
  );

  // No rate limit, so that an owner whose token has reached it can still stop the agent.
  const tightens = { access: 'owner', rateLimit: false } as const;

  api.delete(
    `${CHORE}/hand-over`,
    { config: tightens, schema: { summary: 'Take a chore back', ...answer } },
    async ({ params }) =>
      actAndOfferRevoking(needs, await walletAt(needs, params), params.id, (chore) =>
        chore.handOver ? decideTakeBack(chore) : conflict('This chore has not been handed over.'),
      ),
  );

  api.post(
    `${CHORE}/skip`,
    { config: tightens, schema: { summary: 'Skip the next round', ...answer } },
    async ({ params }) =>
      act(
        needs,
        await walletAt(needs, params),
        params.id,
        (chore) => decideSkip(chore, clock.now()) ?? conflict('No round of this chore is handed over.'),
      ),
  );

  api.post(
    `${CHORE}/reject`,
    {
      config: tightens,
      schema: { summary: 'Say that the last round was wrong, which makes the chore supervised', ...answer },
    },
    async ({ params }) =>
      actAndOfferRevoking(needs, await walletAt(needs, params), params.id, (chore) => {
        const isRejected = chore.handOver?.past.some(({ outcome }) => outcome === 'rejected');
        return (
          decideReject(chore) ??
          (isRejected ? undefined : conflict('No round has been done since the hand-over.'))
        );
      }),
  );
}

function conflict(message: string): never {
  throw new HttpError(409, message);
}

function choreIn(state: WalletState, id: string, now: number): Chore {
  const chore = choresOf(state, now).find((each) => each.id === id);
  if (!chore) throw new HttpError(404, 'This wallet has no such chore. "shadowright chores" lists them.');
  return chore;
}

async function termsFor(
  needs: ListNeeds,
  wallet: Wallet,
  state: WalletState,
  chore: Chore,
  { timeZone, ...changes }: HandOverBody,
): Promise<{ proposed: Terms; terms: Terms }> {
  const proposed = await proposalFor(needs, { wallet: wallet.address, state, timeZone }, chore);
  const now = needs.clock.now();
  return {
    proposed,
    terms: withChanges(proposed, { endsAt: keptEndOf(chore.handOver, now), ...changes }, now),
  };
}

/** As `act`, and the answer also has the transaction that revokes the chore's allowance, which is no longer wanted. */
async function actAndOfferRevoking(
  ...[needs, wallet, id, decide]: Parameters<typeof act>
): Promise<ChoreAnswer> {
  return { ...(await act(needs, wallet, id, decide)), revoke: await offerRevoking(needs, wallet, id) };
}

/** Stores what the owner does to a chore, after the events that time has brought, and gives the chore as it then is. */
async function act(
  needs: ListNeeds,
  wallet: Wallet,
  id: string,
  decide: (chore: Chore, state: WalletState) => Draft | undefined | Promise<Draft | undefined>,
): Promise<ChoreView> {
  const { clock } = needs;
  while (await wallet.write((state) => decideOnTime(state, clock.now())));
  await wallet.write((state) => decide(choreIn(state, id, clock.now()), state));
  const state = { ...(await wallet.settle()) };
  const chore = choreIn(state, id, clock.now());
  const proposed = await proposalFor(needs, { wallet: wallet.address, state }, chore);
  return choreView(viewingOf(needs, wallet.address, state), chore, proposed);
}
