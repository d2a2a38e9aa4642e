import { parseAddress } from '@shadowright/core';
import { challengeSchema, signInAnswerSchema, signInRequestSchema } from '@shadowright/shared/api';
import type { FastifyRequest } from 'fastify';
import { type Api, HttpError } from '../http/api.ts';
import type { Needs } from '../parts.ts';
import { SignIn, type SignInNeeds } from '../sign-in/sign-in.ts';

const SIGN_INS_PER_MINUTE = 60;

export function signInRoutes(api: Api, needs: SignInNeeds & Needs<'directory'>): void {
  const signIn = new SignIn(needs);

  // Only valid signatures are counted, so nobody can use up a watched wallet's limit without its key.
  const count = api.createRateLimit({
    max: SIGN_INS_PER_MINUTE,
    allowList: [],
    keyGenerator({ body, ip }: FastifyRequest) {
      const wallet = parseAddress((body as { address: string }).address);
      return needs.directory.watches.has(wallet) ? wallet : ip;
    },
  });

  api.post(
    '/v1/sign-in/challenge',
    {
      config: { access: 'open' },
      schema: {
        summary: 'A message for a wallet to sign. Any address gets one',
        body: signInRequestSchema.pick({ address: true }),
        response: { 200: challengeSchema },
      },
    },
    async ({ body }) => signIn.challenge(parseAddress(body.address)),
  );

  api.post(
    '/v1/sign-in',
    {
      config: { access: 'open' },
      schema: {
        summary: "An owner's token, for a signed challenge",
        body: signInRequestSchema,
        response: { 200: signInAnswerSchema },
      },
    },
    async (request, reply) => {
      const { address, message, signature, name = null } = request.body;
      const wallet = parseAddress(address);
      const nonce = await signIn.verify({ wallet, message, signature });
      const limit = await count(request);
      if (!limit.isAllowed && limit.isExceeded) {
        reply.header('retry-after', limit.ttlInSeconds);
        throw new HttpError(
          429,
          `There have been ${SIGN_INS_PER_MINUTE} sign-ins within a minute. Try again soon.`,
        );
      }
      return signIn.admit(wallet, nonce, name);
    },
  );
}
