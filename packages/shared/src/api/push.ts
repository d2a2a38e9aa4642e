import { nameSchema, timeSchema } from '@shadowright/core';
import { z } from 'zod';

/** `POST /v1/wallets/:address/push` with a browser's `PushSubscription.toJSON()` gives `{id}`. It may be sent again. */
export const pushSubscriptionSchema = z.object({
  endpoint: z.url().max(2000),
  keys: z.object({ p256dh: z.string().max(100), auth: z.string().max(50) }),
  name: nameSchema.optional().describe('Such as "Safari on iPhone"'),
});
export type PushSubscription = z.infer<typeof pushSubscriptionSchema>;

/** `GET /v1/wallets/:address/push`. `DELETE …/push/:id` ends a subscription, and gives `{id}`. */
export const pushListSchema = z.object({
  /** The `applicationServerKey` to subscribe with, in Base64url. */
  publicKey: z.string(),
  subscriptions: z.array(
    z.object({
      /** The first 32 hex digits of the endpoint's SHA-256, so that a browser can find its own. */
      id: z.string(),
      name: z.string().nullable(),
      createdAt: timeSchema,
    }),
  ),
});
export type PushList = z.infer<typeof pushListSchema>;

/** What the owner is told of an event. As JSON, it is the payload of a push message. */
export const noticeSchema = z.object({
  /** The event's type without `shadowright.permit.`, such as `signed-in`. */
  kind: z.string(),
  at: timeSchema,
  title: z.string(),
  body: z.string(),
  /** The event's id. An event that is pushed twice shows once. */
  tag: z.string(),
  /** Where on the board to look, such as `#/wallets/0x…`. */
  url: z.string(),
});
export type Notice = z.infer<typeof noticeSchema>;
