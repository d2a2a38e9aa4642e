import { resolveWallet } from '@shadowright/shared';
import { callerViewSchema, idAnswerSchema, signInListSchema } from '@shadowright/shared/api';
import type { Credential } from '../access/streams.ts';
import { type Api, HttpError, itemParams, walletParams } from '../http/api.ts';
import type { Needs } from '../parts.ts';
import { watchRefusal } from '../watching/who-may-watch.ts';

/** An owner can sign in before their wallet is watched, so these routes do not need it to be. */
export function signInListRoutes(
  api: Api,
  needs: Needs<'bus' | 'credentials' | 'directory' | 'forgotten' | 'settings'>,
): void {
  const { bus, credentials, directory } = needs;
  const signInsAt = async (address: string): Promise<Credential[]> =>
    credentials.list(await resolveWallet(bus, address), 'owner');
  const revoke = async (signIn: Credential | undefined): Promise<Credential> => {
    if (!signIn) throw new HttpError(404, 'There is no such sign-in.');
    await credentials.revoke(signIn);
    for (const [id, subscription] of directory.subscriptions.of(signIn.wallet))
      if (subscription.signIn === signIn.id) await directory.subscriptions.remove(signIn.wallet, id);
    return signIn;
  };

  api.get(
    '/v1/me',
    {
      config: { access: 'agent' },
      schema: { summary: 'Whose token this is', response: { 200: callerViewSchema } },
    },
    async ({ caller }) => ({
      ...caller,
      address: caller.wallet,
      mayWatch: !(await watchRefusal(needs, caller)),
    }),
  );

  api.delete(
    '/v1/sign-in',
    {
      config: { access: 'owner', rateLimit: false },
      schema: { summary: 'Sign out', response: { 200: idAnswerSchema } },
    },
    async ({ caller }) => revoke(caller.role === 'owner' ? caller : undefined),
  );

  api.get(
    '/v1/wallets/:address/sign-ins',
    {
      config: { access: 'owner' },
      schema: {
        summary: 'Where the owner is signed in',
        params: walletParams,
        response: { 200: signInListSchema },
      },
    },
    async ({ caller, params }) => ({
      signIns: (await signInsAt(params.address)).map((signIn) => ({
        ...signIn,
        expiresAt: signIn.expiresAt ?? 0,
        current: signIn.id === caller.id,
      })),
    }),
  );

  api.delete(
    '/v1/wallets/:address/sign-ins/:id',
    {
      config: { access: 'owner', rateLimit: false },
      schema: { summary: 'Revoke a sign-in', params: itemParams, response: { 200: idAnswerSchema } },
    },
    async ({ params }) => revoke((await signInsAt(params.address)).find(({ id }) => id === params.id)),
  );
}
