import { isNotable, messageOf, type NotableEvent, revealDetails } from '@shadowright/core';
import { permitEvents } from '@shadowright/shared';
import { type Notice, pushSubscriptionSchema } from '@shadowright/shared/api';
import { Counter } from 'prom-client';
import { choreViews } from '../chores/list.ts';
import { deliver } from '../events/deliver.ts';
import type { Needs } from '../parts.ts';
import { type NoticeNeeds, noticesOf } from './notices.ts';
import { pushRequest, vapidOf } from './push-request.ts';
import { isPushService } from './push-services.ts';
import type { Subscription } from './streams.ts';

/** A notice that cannot be pushed within a few minutes is left to the board, which shows it too. */
const RETRIES = { retries: 8, maxTimeout: 30_000, longestWaitMs: 60_000 };

export type PushNeeds = NoticeNeeds & Needs<'keys' | 'log' | 'metrics' | 'settings' | 'wallets'>;

/** Sends each notice to the browsers that the wallet's owner has subscribed. */
export function startPush(needs: PushNeeds): void {
  const { bus, directory, log, metrics, sealKeys, settings, wallets } = needs;
  const vapid = vapidOf(needs);
  const pushes = new Counter({
    name: 'shadowright_pushes_total',
    help: 'Web Push messages, by outcome.',
    labelNames: ['outcome'],
    registers: [metrics],
  });

  const push = async (
    wallet: string,
    id: string,
    { encrypted }: Subscription,
    notice: Notice,
  ): Promise<void> => {
    const to = revealDetails(sealKeys.secret, { wallet, encrypted }, pushSubscriptionSchema);
    // The operator may have withdrawn an origin since.
    if (!isPushService(to.endpoint, settings.PUSH_ORIGINS)) return;
    const outcome = await deliver({
      ...RETRIES,
      url: to.endpoint,
      request: () => pushRequest(vapid, to, notice),
      goneAt: [404, 410],
      signal: bus.signal,
    }).catch((error) => {
      // At shutdown the event goes back to the bus, for another replica or the next start.
      bus.signal.throwIfAborted();
      log.warn({ pushService: new URL(to.endpoint).host }, `A notice was not pushed. ${messageOf(error)}`);
      return 'failed';
    });
    pushes.inc({ outcome });
    if (outcome === 'gone') await directory.subscriptions.remove(wallet, id);
  };

  const notify = async (event: NotableEvent): Promise<void> => {
    const { wallet, entry } = event.data;
    const due = [...directory.subscriptions.of(wallet)].filter(([, { fromEntry }]) => fromEntry <= entry);
    if (due.length === 0) return;
    const chores = await choreViews(needs, wallet, await (await wallets.open(wallet)).read());
    for (const notice of await noticesOf(needs, chores, [event]))
      await Promise.all(due.map(([id, subscription]) => push(wallet, id, subscription, notice)));
    // Older data may hold a subscription whose sign-in was revoked since, so the notice of that pause is its last.
    if (event.type === 'shadowright.permit.paused' && event.data.recoveredAt)
      await Promise.all(due.map(([id]) => directory.subscriptions.remove(wallet, id)));
  };

  bus.consume(permitEvents, 'permits-push', async (event) => {
    if (isNotable(event)) await notify(event);
  });
}
