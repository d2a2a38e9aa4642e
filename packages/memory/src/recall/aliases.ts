import { walletBehind } from '../layout/alias.ts';
import { readStamped } from '../layout/stamp.ts';
import type { RelayerClient } from '../relayer/client.ts';
import { RelayerError } from '../relayer/relayer-error.ts';
import type { WalrusSettings } from '../settings.ts';
import { recallUntilFound } from './attempts.ts';
import type { ListedBlob } from './blob-table.ts';

/** Tells which wallet a namespace is about. An alias of a former delegate key takes a recall, as the stamps name it. */
export class Aliases {
  readonly #settings: WalrusSettings;
  readonly #formerAliases = new Map<string, string>();
  readonly #recalled = new Set<string>();

  constructor(settings: WalrusSettings) {
    this.#settings = settings;
  }

  async walletOf(
    client: RelayerClient,
    alias: string,
    namespace: string,
    blob: ListedBlob,
  ): Promise<string | undefined> {
    const known = this.#formerAliases.get(alias) ?? walletBehind(this.#settings.aliasKey, alias);
    if (known) return known;
    const now = client.relayer.clock.now();
    if (blob.goneAt <= now || this.#recalled.has(namespace)) return undefined;

    let hasAnswered = false;
    const mayHaveLapsed = (): boolean => blob.expiresAt <= now;
    const wanted = { query: () => 'Memories', isLacking: () => !hasAnswered, mayHaveLapsed };
    for await (const { text } of recallUntilFound(client, namespace, wanted)) {
      hasAnswered = true;
      const wallet = readStamped(namespace, text)?.wallet;
      if (wallet) this.#formerAliases.set(alias, wallet);
    }
    // Passing over it could start its wallet anew, without its history and its limits.
    if (!hasAnswered && !mayHaveLapsed())
      throw new RelayerError(`Walrus Memory lists ${namespace}, and returns none of it.`);
    this.#recalled.add(namespace);
    return this.#formerAliases.get(alias);
  }
}
