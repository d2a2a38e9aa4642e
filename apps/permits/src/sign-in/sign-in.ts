import { DAY } from '@shadowright/core';
import type { Challenge, SignInAnswer } from '@shadowright/shared/api';
import { boardHost, type OriginNeeds } from '../access/origin.ts';
import { usedChallenges } from '../access/streams.ts';
import { TOKEN_SECRET } from '../access/tokens.ts';
import { HttpError } from '../http/api.ts';
import type { Needs } from '../parts.ts';
import { LIFETIME_MS, newChallenge, readChallenge, type Scope } from './challenge.ts';
import { isSignedByWallet, type Signed } from './signature.ts';

const MAX_SIGN_INS = 20;

export type SignInNeeds = OriginNeeds &
  Needs<'bus' | 'clock' | 'credentials' | 'forgotten' | 'keys' | 'log' | 'network' | 'recovery' | 'wallets'>;

/** Turns a wallet's signature of a challenge into an owner's token. */
export class SignIn {
  readonly #needs: SignInNeeds;
  readonly #secret: string;

  constructor(needs: SignInNeeds) {
    this.#needs = needs;
    this.#secret = needs.keys.secret(TOKEN_SECRET);
  }

  challenge(wallet: string): Challenge {
    return newChallenge(this.#secret, this.#scope(wallet), this.#needs.clock.now());
  }

  /** Gives the challenge's nonce. It stores nothing, so a wrong answer cannot use up the owner's challenge. */
  async verify(signed: Signed): Promise<string> {
    const challenge = readChallenge(this.#secret, this.#scope(signed.wallet), signed.message);
    if (!challenge)
      throw new HttpError(401, 'The message is not a challenge that this instance gave this wallet.');
    const { clock, forgotten, recovery } = this.#needs;
    const madeAt = challenge.expiresAt - LIFETIME_MS;
    // Forgetting a wallet, or going back to older data, also loses the record of which challenges were used.
    const mayBeUsed = madeAt <= (forgotten.find(signed.wallet)?.at ?? 0) || madeAt < (recovery?.at ?? 0);
    if (challenge.expiresAt <= clock.now() || mayBeUsed)
      throw new HttpError(401, 'The challenge has expired. Ask for a new one.');
    if (!(await isSignedByWallet(this.#needs, signed)))
      throw new HttpError(401, "The signature is not this wallet's, for this message.");
    return challenge.nonce;
  }

  async admit(wallet: string, nonce: string, name: string | null): Promise<SignInAnswer> {
    const { bus, clock, credentials, settings, wallets } = this.#needs;
    if (!(await bus.create(usedChallenges, `${wallet}.${nonce}`, { wallet })))
      throw new HttpError(401, 'The challenge has been used. Ask for a new one.');
    const expiresAt = clock.now() + settings.SIGN_IN_DAYS * DAY;
    const credential = credentials.draft({ role: 'owner', wallet, name, expiresAt });
    await (await wallets.find(wallet))?.write(() => ({
      name: 'signed-in',
      signIn: credential.id,
      details: { name },
    }));
    const token = await credentials.issue(credential);
    // Past the limit, the oldest sign-ins are revoked. Refusing the new one would lock out an owner who has lost the others.
    for (const old of (await credentials.list(wallet, 'owner')).slice(MAX_SIGN_INS))
      await credentials.revoke(old);
    return { id: credential.id, token, address: wallet, expiresAt };
  }

  #scope(wallet: string): Scope {
    return { wallet, host: boardHost(this.#needs), network: this.#needs.network };
  }
}
