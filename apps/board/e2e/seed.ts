import { type Bus, keyOf } from '@shadowright/bus';
import { HOUR, type Memory } from '@shadowright/core';
import { addressOf, anAction, memoriesOf, type Turn } from '@shadowright/core/testing';
import {
  checkOutlook,
  lessons,
  OWNER_TOKEN,
  type Progress,
  progress,
  type Running,
  startWatching,
} from '@shadowright/shared';

export function hits(count: number, category: Turn['action']['category']): Turn[] {
  return Array.from({ length: count }, () => ({ action: anAction(category) }));
}

export function miss(category: Turn['action']['category']): Turn {
  return { action: anAction(category), predicted: anAction(category, 'elsewhere') };
}

/** The buses on which the test answers for the observer. Without an answer, the board says that the agent may do nothing. */
const answering = new WeakSet<Bus>();

/** A watched wallet whose lessons the test writes, so that permits can run alone. */
export class SeededWallet {
  readonly address: string;
  memories: Memory[] = [];
  readonly #bus: Bus;

  private constructor(bus: Bus, address: string) {
    this.#bus = bus;
    this.address = address;
  }

  static async watch({ bus }: Running, name: string, turns: Turn[] = []): Promise<SeededWallet> {
    if (!answering.has(bus))
      bus.answer(checkOutlook, async () => ({ chainTime: null, isStale: false, hasCredits: true }));
    answering.add(bus);
    const wallet = new SeededWallet(bus, addressOf(name));
    await startWatching(bus, wallet.address, Date.now(), name);
    await wallet.report('live', 1);
    await wallet.learn(turns);
    return wallet;
  }

  async report(phase: Progress['phase'], share: number): Promise<void> {
    const { address: wallet, memories } = this;
    await this.#bus.put(progress, wallet, {
      wallet,
      phase,
      share,
      decisions: memories.length,
      historyFloor: null,
      problem: null,
    });
  }

  /** The turns are a second apart, and end an hour ago. */
  async learn(turns: Turn[]): Promise<void> {
    const known = this.memories.length;
    const start = Date.now() - HOUR - turns.length * 1000;
    const timed = turns.map((turn, index) => ({ at: start + index * 1000, ...turn }));
    this.memories = memoriesOf(this.address, timed, this.memories);
    for (const memory of this.memories.slice(known)) {
      await this.#bus.create(lessons, keyOf(this.address, memory.seq), memory);
    }
  }
}

/** The link that `shadowright up` prints, which signs the operator in. */
export function operatorLink({ url, keys }: Pick<Running, 'url' | 'keys'>, place = '/'): string {
  return `${url}/#${place}${place.includes('?') ? '&' : '?'}token=${keys.secret(OWNER_TOKEN)}`;
}
