import { EventEmitter, once } from 'node:events';
import { connect } from '@nats-io/transport-node';
import { keyOf } from '@shadowright/bus';
import { type Activity, DAY } from '@shadowright/core';
import { aDecision, addressOf, anAction, anActivity } from '@shadowright/core/testing';
import { decisions, origins } from '@shadowright/shared';
import { forEach, type Rig } from './rig.ts';
import { timed } from './row.ts';

/** The observer's own limits on what a backfill keeps in flight. */
const WALLETS_AT_ONCE = 32;
const LOOKAHEAD = 3;

const CHORE = (['claim', 'stake', 'transfer'] as const).map((category) => anActivity(anAction(category)));
const SURPRISE = anActivity(anAction('nft'));

interface BackfillOptions {
  /** Stops it between wallets. */
  signal?: AbortSignal;
  /** When the last decision was made. */
  lastAt?: number;
}

export type Script = (wallet: string, seq: number) => Activity;

/** Three steps in turn, and about one surprise in twenty. */
export const choreWithSurprises: Script = (wallet, seq) => {
  const isSurprise = (Number.parseInt(wallet.slice(-4), 16) + seq * seq * 7) % 61 < 3;
  return isSurprise ? SURPRISE : (CHORE[seq % CHORE.length] as Activity);
};

export function walletsNamed(name: string, count: number): string[] {
  return Array.from({ length: count }, (_, index) => addressOf(`${name} ${index}`));
}

/** Stands in for the observer and the gateway, so that the services and the bare relay get the same decisions. */
export class Feeder {
  readonly #rig: Rig;
  readonly #heard = new EventEmitter().setMaxListeners(0);
  readonly #sealed = new Map<string, number>();

  private constructor(rig: Rig) {
    this.#rig = rig;
  }

  static async on(rig: Rig): Promise<Feeder> {
    const feeder = new Feeder(rig);
    const connection = rig.stack.adopt(await connect({ servers: rig.self.env.NATS_URL }), (open) =>
      open.close(),
    );
    connection.subscribe('shadowright.sandbox.seal.>', {
      callback(_, { subject }) {
        const [wallet = '', seq] = subject.split('.').slice(3);
        feeder.#sealed.set(wallet, Math.max(Number(seq), feeder.#sealed.get(wallet) ?? 0));
        feeder.#heard.emit(wallet);
      },
    });
    connection.subscribe('shadowright.sandbox.permit.>', {
      callback(_, message) {
        if (message.string().includes('permit.revoked'))
          feeder.#heard.emit(`revoked ${message.subject.split('.')[3]}`);
      },
    });
    await connection.flush();
    return feeder;
  }

  /** Publishes each wallet's first decisions, and resolves when all are judged. */
  async backfill(
    wallets: string[],
    count: number,
    script: Script,
    options: BackfillOptions = {},
  ): Promise<void> {
    const { signal, lastAt = Date.now() - DAY } = options;
    const { bus } = this.#rig.self;
    await forEach(wallets, WALLETS_AT_ONCE, async (wallet) => {
      if (signal?.aborted) return;
      await bus.create(origins, wallet, { wallet, at: Date.now(), source: 'watch', inherited: 0 });
      for (let seq = 1; seq <= count; seq++) {
        if (seq > LOOKAHEAD + 1) await this.#untilSealed(wallet, seq - LOOKAHEAD);
        await bus.create(
          decisions,
          keyOf(wallet, seq),
          aDecision(wallet, seq, script(wallet, seq), lastAt - (count - seq) * DAY),
        );
      }
      await this.#untilSealed(wallet, count + 1);
    });
  }

  /** The time from a surprising decision to its revocation at a subscriber. */
  surprise(wallet: string, seq: number): Promise<number> {
    const decision = aDecision(wallet, seq, SURPRISE, Date.now());
    const revoked = once(this.#heard, `revoked ${wallet}`, { signal: AbortSignal.timeout(60_000) });
    return timed(() =>
      Promise.all([revoked, this.#rig.self.bus.create(decisions, keyOf(wallet, seq), decision)]),
    );
  }

  async #untilSealed(wallet: string, seq: number): Promise<void> {
    while ((this.#sealed.get(wallet) ?? 0) < seq) await once(this.#heard, wallet);
  }
}
