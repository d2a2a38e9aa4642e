import { nameSchema, networkSchema, timeSchema } from '@shadowright/core';
import { z } from 'zod';

/** `GET /instance.json`, beside the page's files and as open as they are: what a visitor needs to sign in. */
export const instanceSchema = z.object({
  network: networkSchema,
  /** The host that challenges name. */
  host: z.string(),
  /** Whether an owner may start watching their own wallet. */
  ownersMayWatch: z.boolean(),
  /** Null except on the sandbox. */
  demo: z
    .object({
      /** Sui GraphQL, without a key, for the page's built-in wallet. It may be relative to the page. */
      gatewayUrl: z.string(),
      /** `syntheticKeypair(keyName)` is the wallet's key. */
      wallets: z.array(z.object({ address: z.string(), keyName: z.string() })),
    })
    .nullable(),
});
export type InstanceView = z.infer<typeof instanceSchema>;

/** `POST /v1/sign-in/challenge` with `{address}`. The wallet signs `message`, in UTF-8, as a personal message. */
export const challengeSchema = z.object({ message: z.string(), expiresAt: timeSchema });
export type Challenge = z.infer<typeof challengeSchema>;

export const signInRequestSchema = z.object({
  address: z.string().max(200),
  message: z.string().max(2000).describe('The challenge, unchanged'),
  signature: z.string().max(20_000).describe("The wallet's signature of it as a personal message, in Base64"),
  name: nameSchema
    .optional()
    .describe('What the list of sign-ins calls this one, such as "Safari on iPhone"'),
});

/** `POST /v1/sign-in`. `DELETE /v1/sign-in` signs out, and gives `{id}`. */
export const signInAnswerSchema = z.object({
  id: z.string(),
  token: z.string(),
  address: z.string(),
  expiresAt: timeSchema,
});
export type SignInAnswer = z.infer<typeof signInAnswerSchema>;

/** `GET /v1/wallets/:address/sign-ins`, newest first. `DELETE …/sign-ins/:id` revokes one, and gives `{id}`. */
export const signInListSchema = z.object({
  signIns: z.array(
    z.object({
      id: z.string(),
      name: z.string().nullable(),
      createdAt: timeSchema,
      expiresAt: timeSchema,
      /** Whether the caller's token is this one's. */
      current: z.boolean(),
    }),
  ),
});
export type SignInList = z.infer<typeof signInListSchema>;

export const roleSchema = z.enum(['operator', 'owner', 'agent']);
export type Role = z.infer<typeof roleSchema>;

/** `GET /v1/me`, for any token. */
export const callerViewSchema = z.object({
  role: roleSchema,
  /** The one wallet that the token opens. Null for the operator, as are `id`, `name` and `expiresAt`. */
  address: z.string().nullable(),
  id: z.string().nullable(),
  name: z.string().nullable(),
  expiresAt: timeSchema.nullable(),
  /** Whether `POST /v1/wallets` is open to the caller: to an owner, for their own wallet. */
  mayWatch: z.boolean(),
});
export type CallerView = z.infer<typeof callerViewSchema>;

const agentSchema = z.object({ id: z.string(), name: z.string(), createdAt: timeSchema });

/** `POST /v1/wallets/:address/agents` with `{name}`. The token is never shown again. */
export const newAgentSchema = agentSchema.extend({ token: z.string() });
export type NewAgent = z.infer<typeof newAgentSchema>;

/** `GET /v1/wallets/:address/agents`, newest first. `DELETE …/agents/:id` revokes one, and gives `{id}`. */
export const agentListSchema = z.object({ agents: z.array(agentSchema) });
export type AgentList = z.infer<typeof agentListSchema>;

export const idAnswerSchema = z.object({ id: z.string() });
