import { randomBytes } from 'node:crypto';
import { EventEmitter } from 'node:events';
import type { Bus } from '@shadowright/bus';
import type { Clock } from '@shadowright/shared';
import type { Needs } from '../parts.ts';
import { type Credential, credentials } from './streams.ts';
import { subjectOf, TOKEN_SECRET, type TokenSubject, tokenFor } from './tokens.ts';

type CredentialNeeds = Needs<'bus' | 'clock' | 'keys' | 'recovery'>;

/** Every sign-in and agent token, as all replicas know them. */
export class Credentials {
  readonly #bus: Bus;
  readonly #clock: Clock;
  readonly #secret: string;
  readonly #recoveredAt: number;
  readonly #revocations = new EventEmitter();

  private constructor({ bus, clock, keys, recovery }: CredentialNeeds) {
    this.#bus = bus;
    this.#clock = clock;
    this.#secret = keys.secret(TOKEN_SECRET);
    this.#recoveredAt = recovery?.at ?? 0;
    this.#revocations.setMaxListeners(0);
  }

  static async open(needs: CredentialNeeds): Promise<Credentials> {
    const opened = new Credentials(needs);
    await needs.bus.mirror(
      credentials,
      (key, credential) => void (credential || opened.#revocations.emit(key)),
    );
    return opened;
  }

  /** A new credential, which is not stored and has no token until `issue`. */
  draft(holder: Omit<Credential, 'id' | 'createdAt' | 'recoveredAt'>): Credential {
    const id = randomBytes(12).toString('hex');
    return { ...holder, id, createdAt: this.#clock.now(), recoveredAt: this.#recoveredAt };
  }

  /** Stores it, and gives its token. */
  async issue(credential: Credential): Promise<string> {
    await this.#bus.put(credentials, keyOf(credential), credential);
    return tokenFor(this.#secret, credential);
  }

  /** The bus is asked each time, so a revocation holds on every replica as soon as it is answered. */
  async find(token: string): Promise<Credential | undefined> {
    const subject = subjectOf(this.#secret, token);
    return subject && this.get(subject);
  }

  async get(subject: TokenSubject): Promise<Credential | undefined> {
    const credential = await this.#bus.get(credentials, keyOf(subject));
    return credential?.role === subject.role && this.#isLive(credential) ? credential : undefined;
  }

  /** Newest first. */
  async list(wallet: string, role: Credential['role']): Promise<Credential[]> {
    const stored = await Array.fromAsync(
      this.#bus.read(credentials, { under: wallet }),
      ({ value }) => value,
    );
    return stored.filter((credential) => credential.role === role && this.#isLive(credential)).reverse();
  }

  revoke(credential: Credential): Promise<void> {
    return this.#bus.remove(credentials, keyOf(credential));
  }

  /** Calls `listener` when any replica revokes the credential. The result stops listening. */
  onRevoked(credential: Credential, listener: () => void): () => void {
    // A wallet that is forgotten is reported under its address alone.
    const keys = [keyOf(credential), credential.wallet];
    for (const key of keys) this.#revocations.once(key, listener);
    return () => {
      for (const key of keys) this.#revocations.off(key, listener);
    };
  }

  #isLive({ role, expiresAt, recoveredAt }: Credential): boolean {
    // Recovered data may lack a revocation. The pause after a recovery stops agents, but a sign-in could resume, so it ends.
    if (role === 'owner' && recoveredAt < this.#recoveredAt) return false;
    return expiresAt === null || expiresAt > this.#clock.now();
  }
}

function keyOf({ wallet, id }: TokenSubject): string {
  return `${wallet}.${id}`;
}
