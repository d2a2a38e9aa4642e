import { hideDetails, InputError, sha256 } from '@shadowright/core';
import {
  idAnswerSchema,
  type PushSubscription,
  pushListSchema,
  pushSubscriptionSchema,
} from '@shadowright/shared/api';
import { type Api, HttpError, itemParams, type WalletAtNeeds, walletAt, walletParams } from '../http/api.ts';
import { pushRequest, vapidOf } from '../notifications/push-request.ts';
import { isPushService } from '../notifications/push-services.ts';
import type { Needs } from '../parts.ts';

const MAX_SUBSCRIPTIONS = 10;

export function pushRoutes(
  api: Api,
  needs: Needs<'clock' | 'directory' | 'keys' | 'sealKeys' | 'settings'> & WalletAtNeeds,
): void {
  const {
    clock,
    directory: { subscriptions },
    sealKeys,
    settings,
  } = needs;
  const vapid = vapidOf(needs);
  const url = '/v1/wallets/:address/push';
  const config = { access: 'owner' } as const;

  const refuseUnusable = (subscription: PushSubscription): void => {
    if (!isPushService(subscription.endpoint, settings.PUSH_ORIGINS))
      throw new InputError("The endpoint is not at a browser's push service, nor at one in PUSH_ORIGINS.");
    try {
      pushRequest(vapid, subscription, {});
    } catch {
      throw new InputError("The keys are not those of a browser's subscription.");
    }
  };

  api.get(
    url,
    {
      config,
      schema: {
        summary: 'The browsers that get notices',
        params: walletParams,
        response: { 200: pushListSchema },
      },
    },
    async ({ params }) => {
      const { address } = await walletAt(needs, params);
      const listed = [...subscriptions.of(address)].map(([id, subscription]) => ({ id, ...subscription }));
      return { publicKey: vapid.publicKey, subscriptions: listed };
    },
  );

  api.post(
    url,
    {
      config: { ...config, rateLimit: { max: 60 } },
      schema: {
        summary: 'Send notices to a browser, by Web Push',
        params: walletParams,
        body: pushSubscriptionSchema,
        response: { 200: idAnswerSchema },
      },
    },
    async ({ caller, params, body: { name = null, ...subscription } }) => {
      const wallet = await walletAt(needs, params);
      const { address } = wallet;
      refuseUnusable(subscription);
      const id = sha256(subscription.endpoint).slice(0, 32);
      const known = subscriptions.of(address).get(id);
      if (!known && subscriptions.of(address).size >= MAX_SUBSCRIPTIONS)
        throw new HttpError(
          409,
          `${MAX_SUBSCRIPTIONS} browsers get this wallet's notices. Remove one first.`,
        );
      await subscriptions.put(address, id, {
        name,
        createdAt: known?.createdAt ?? clock.now(),
        fromEntry: known?.fromEntry ?? (await wallet.read()).ledger.entries + 1,
        signIn: caller.id,
        encrypted: hideDetails(sealKeys.secret, address, subscription),
      });
      return { id };
    },
  );

  api.delete(
    `${url}/:id`,
    {
      config,
      schema: {
        summary: 'Stop sending notices to a browser',
        params: itemParams,
        response: { 200: idAnswerSchema },
      },
    },
    async ({ params }) => {
      const { address } = await walletAt(needs, params);
      if (!(await subscriptions.remove(address, params.id)))
        throw new HttpError(404, 'There is no such subscription.');
      return { id: params.id };
    },
  );
}
