import {
  type IntentScope,
  type PublicKey,
  type SignatureScheme,
  type SignatureWithBytes,
  Signer,
} from '@mysten/sui/cryptography';
import { NotAllowedError } from './errors.ts';
import { verifyGrant } from './grant.ts';
import type { Shadowright } from './shadowright.ts';
import type { Network } from './types.ts';

export interface GuardOptions {
  shadowright: Shadowright;
  network: Network;
  /** The wallet that the signer acts for, if it is the spender of that wallet's allowance. By default, its own. */
  wallet?: string | undefined;
  /** The keys to verify grants with. By default they are fetched from Shadowright. */
  keys?: { keys: object[] } | undefined;
  now?: (() => number) | undefined;
}

/**
 * A `Signer` that signs a transaction only on `allow`, and nothing else at all. The key stays in this process.
 *
 * @example const signer = guard(keypair, { shadowright: new Shadowright(), network: 'mainnet' });
 */
export function guard(signer: Signer, options: GuardOptions): Signer {
  return new GuardedSigner(signer, options);
}

/** Every other signing method of `Signer` ends in one of the two below. */
class GuardedSigner extends Signer {
  readonly #signer: Signer;
  readonly #options: GuardOptions;

  constructor(signer: Signer, options: GuardOptions) {
    super();
    this.#signer = signer;
    this.#options = options;
  }

  /** Raw bytes could be the hash of any transaction. */
  async sign(): Promise<never> {
    throw new Error('A guarded signer does not sign raw bytes. Use signTransaction.');
  }

  override async signWithIntent(bytes: Uint8Array, intent: IntentScope): Promise<SignatureWithBytes> {
    // A personal message can log in, or place an order off chain, and no licence covers that.
    if (intent !== 'TransactionData')
      throw new Error(`A guarded signer signs transactions only, not a ${intent}.`);
    // A copy, so that the caller cannot change the bytes between the check and the signature.
    const transaction = Uint8Array.from(bytes);
    const { shadowright, network, now, wallet = this.toSuiAddress() } = this.#options;
    const keys = this.#options.keys ?? (await shadowright.keys());
    const answer = await shadowright.check(wallet, transaction, network);
    if (answer.verdict !== 'allow' || !answer.grant) throw new NotAllowedError(answer, transaction);
    await verifyGrant(answer.grant.token, { wallet, network, transaction, keys, now: now?.() });
    return this.#signer.signTransaction(transaction);
  }

  override toSuiAddress(): string {
    return this.#signer.toSuiAddress();
  }

  getKeyScheme(): SignatureScheme {
    return this.#signer.getKeyScheme();
  }

  getPublicKey(): PublicKey {
    return this.#signer.getPublicKey();
  }
}
