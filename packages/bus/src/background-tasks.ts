import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '@shadowright/core';
import type { Logger } from 'pino';

const RESTART_MS = 500;

type Task = () => Promise<void>;

/** The loops that a process runs until it shuts down. A task that fails is logged and run again. */
export class BackgroundTasks {
  readonly #log: Logger;
  readonly #draining = new AbortController();
  readonly #running = new Set<Promise<void>>();
  /** For each periodic task, what ends its present or next pause. */
  readonly #alarms = new Set<() => void>();

  constructor(log: Logger) {
    this.#log = log;
    setMaxListeners(0, this.signal);
  }

  /** Aborts when the process begins to shut down. */
  get signal(): AbortSignal {
    return this.#draining.signal;
  }

  /** Starts `task` again whenever it ends, until `until`. */
  keepRunning(name: string, until: AbortSignal, task: Task): void {
    this.#loop(until, async (signal) => {
      await this.#attempt(name, task, signal);
      await sleep(RESTART_MS, undefined, { signal }).catch(() => {});
    });
  }

  every(name: string, intervalMs: number, task: Task, until: AbortSignal): void {
    this.#loop(until, async (signal) => {
      const pause = Promise.withResolvers<void>();
      const ring = (): void => pause.resolve();
      // Set before the run, so that a wake-up that comes during it is not lost.
      this.#alarms.add(ring);
      signal.addEventListener('abort', ring);
      await this.#attempt(name, task, signal);
      const timer = setTimeout(ring, intervalMs);
      await pause.promise;
      clearTimeout(timer);
      signal.removeEventListener('abort', ring);
      this.#alarms.delete(ring);
    });
  }

  wake(): void {
    for (const ring of this.#alarms) ring();
  }

  async drain(): Promise<void> {
    this.#draining.abort();
    await Promise.all(this.#running);
  }

  async #attempt(name: string, task: Task, signal: AbortSignal): Promise<void> {
    await task().catch((error) => signal.aborted || this.#log.warn({ task: name }, messageOf(error)));
  }

  #loop(until: AbortSignal, turn: (signal: AbortSignal) => Promise<void>): void {
    const signal = AbortSignal.any([until, this.signal]);
    const run = async (): Promise<void> => {
      while (!signal.aborted) await turn(signal);
    };
    const running: Promise<void> = run().finally(() => this.#running.delete(running));
    this.#running.add(running);
  }
}
