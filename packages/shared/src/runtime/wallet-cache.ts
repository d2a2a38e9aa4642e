import { LRUCache } from 'lru-cache';
import { Gauge, type Registry } from 'prom-client';

/** What a service holds for the wallets that were last busy. It is bounded in bytes: one wallet may take a hundred times another's. */
export class WalletCache<T> {
  /** Whether it has had to drop a wallet to make room. */
  hasOverflowed = false;
  /** Boxed, since the library takes a new size only with a new value. */
  readonly #entries: LRUCache<string, { value: T }>;

  constructor(maxBytes: number) {
    this.#entries = new LRUCache({
      maxSize: maxBytes,
      dispose: (_entry, _wallet, reason) => {
        this.hasOverflowed ||= reason === 'evict';
      },
    });
  }

  /** Each replica reports its own. One that stays full rebuilds wallets as they return, and another replica would spare that. */
  report(service: string, metrics: Registry): void {
    const gauge: Gauge = new Gauge({
      name: `shadowright_${service}_cache_used_ratio`,
      help: "How full this replica's memory for busy wallets is.",
      registers: [metrics],
      collect: () => gauge.set(this.#entries.calculatedSize / this.#entries.maxSize),
    });
  }

  get(wallet: string): T | undefined {
    return this.#entries.get(wallet)?.value;
  }

  set(wallet: string, value: T, bytes: number): T {
    this.#entries.set(wallet, { value }, { size: Math.min(bytes, this.#entries.maxSize) });
    return value;
  }

  /** It does not bring back one that was dropped meanwhile. */
  resize(wallet: string, value: T, bytes: number): void {
    if (this.#entries.peek(wallet)?.value === value) this.set(wallet, value, bytes);
  }

  keys(): Iterable<string> {
    return this.#entries.keys();
  }

  delete(wallet: string): void {
    this.#entries.delete(wallet);
  }
}
