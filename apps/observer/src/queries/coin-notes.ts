import type { Bus } from '@shadowright/bus';
import { type Activity, coinName, plainText, sha256 } from '@shadowright/core';
import { type CoinInfo, coins } from '@shadowright/shared';
import { knownCoin } from '@shadowright/sui';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { batching } from '../batching.ts';
import type { Gateway } from '../gateway/gateway.ts';
import { compact, inHalves } from '../gateway/operation.ts';
import { partOf } from '../gateway/reply.ts';
import type { AnswerCache } from './answer-cache.ts';

/** Twelve are known to pass, and fifteen to fail. */
const PER_REQUEST = 12;
const GATHER_MS = 250;
const RETRY_AFTER_MS = 600_000;
const LONGEST_SYMBOL = 24;

const metadataSchema = z.object({ symbol: z.string().nullable(), decimals: z.int().nullable() }).nullable();

/** Publishes the symbol and decimals of each coin that an activity moved. Nothing waits for it. */
export class CoinNotes {
  readonly #bus: Bus;
  readonly #gateway: Gateway;
  readonly #cache: AnswerCache;
  readonly #noticed = new LRUCache<string, true>({ max: 20_000 });
  readonly #ask = batching(PER_REQUEST, GATHER_MS, (types: readonly string[]) =>
    inHalves(types, (types) => this.#askTogether(types)),
  );

  constructor(bus: Bus, gateway: Gateway, cache: AnswerCache) {
    this.#bus = bus;
    this.#gateway = gateway;
    this.#cache = cache;
  }

  notice({ action, footprint }: Activity): void {
    const moved = [...footprint.spent, ...footprint.received].map(({ coin }) => coin);
    for (const coin of [action.coin, action.intoCoin, ...moved]) {
      if (!coin || this.#noticed.has(coin)) continue;
      this.#noticed.set(coin, true);
      // Without its note a coin is shown by its type, so a failure only means another try when it is next seen.
      this.#publish(coin).catch(() => this.#noticed.set(coin, true, { ttl: RETRY_AFTER_MS }));
    }
  }

  /** Asks the chain about a coin that no activity has moved. A note is published only if the coin exists. */
  async lookUp(coin: string): Promise<CoinInfo | null> {
    const info = await this.#ask(coin);
    if (info.decimals === null) return null;
    await this.#bus.put(coins, sha256(coin), info);
    return info;
  }

  async #publish(coin: string): Promise<void> {
    const key = sha256(coin);
    if (await this.#bus.get(coins, key)) return;
    const { symbol, decimals } =
      knownCoin(coin) ?? (await this.#cache.remember(`coin ${coin}`, () => this.#ask(coin)));
    await this.#bus.put(coins, key, { coin, symbol, decimals });
  }

  async #askTogether(types: readonly string[]): Promise<(CoinInfo | Error)[]> {
    const variables = types.map((_, index) => `$c${index}: String!`);
    const fields = types.map(
      (_, index) => `c${index}: coinMetadata(coinType: $c${index}) { symbol decimals }`,
    );
    const reply = await this.#gateway.queryParts(
      compact(`query Coins(${variables}) { ${fields.join(' ')} }`),
      Object.fromEntries(types.map((type, index) => [`c${index}`, type])),
      { purpose: 'coin' },
    );
    return types.map((coin, index) => {
      const found = partOf(reply, [`c${index}`], metadataSchema);
      if (found instanceof Error) return found;
      const symbol = plainText((found?.symbol || coinName(coin)).slice(0, LONGEST_SYMBOL));
      return { coin, symbol, decimals: found?.decimals ?? null };
    });
  }
}
