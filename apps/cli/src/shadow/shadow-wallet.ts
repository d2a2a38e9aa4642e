import { setTimeout as sleep } from 'node:timers/promises';
import { type Bus, keyOf, readNumbered, setAside } from '@shadowright/bus';
import {
  boardOf,
  DEFAULT_POLICY,
  EMPTY_TALLY,
  InputError,
  NO_CHORES,
  openSeal,
  parseWallet,
  percent,
  type Seal,
  tallyChoreMemory,
  tallyMemory,
} from '@shadowright/core';
import { viewsOfHistory } from '@shadowright/permits/chores';
import {
  CREDITS_KEY,
  coins,
  credits,
  type Environment,
  lessons,
  progress,
  resolveWallet,
  seals,
  startWatching,
} from '@shadowright/shared';
import { runOnce } from '../services.ts';
import { Progress } from '../terminal.ts';
import type { Report } from './shadow-file.ts';

const POLL_EVERY_MS = 50;

/** Runs the observer, the predictor and the judge in this process until a wallet's history is judged. */
export async function shadowWallet(spelling: string, env: Environment, timeZone: string): Promise<Report> {
  const named = parseWallet(spelling);
  const running = await runOnce(['observer', 'predictor', 'judge'], env);
  const { bus, keys, clock } = running;
  try {
    const wallet = await resolveWallet(bus, named);
    await startWatching(bus, wallet, clock.now());
    const seal = await sealAfterHistory(bus, wallet);
    let tally = EMPTY_TALLY;
    let chores = NO_CHORES;
    for await (const memory of readNumbered(bus, lessons, wallet, 0, seal.seq - 1)) {
      tally = tallyMemory(tally, memory, DEFAULT_POLICY);
      chores = tallyChoreMemory(chores, memory, DEFAULT_POLICY);
    }
    await bus.drain();
    const spending = await bus.get(credits, CREDITS_KEY);
    return {
      board: boardOf(wallet, tally, DEFAULT_POLICY),
      chores: await viewsOfHistory(chores, {
        load: (seq) => bus.get(lessons, keyOf(wallet, seq)),
        coins: new Map(await Array.fromAsync(bus.read(coins), ({ key, value }) => [key, value] as const)),
        now: clock.now(),
        timeZone,
      }),
      next: openSeal(seal, keys.sealKeys()).prediction,
      credits: spending?.metered ? spending.used - (spending.usedByPurpose.uncounted ?? 0) : 0,
    };
  } finally {
    await running.stop();
  }
}

async function sealAfterHistory(bus: Bus, wallet: string): Promise<Seal> {
  using shown = new Progress();
  for (;;) {
    const [reading, spending] = await Promise.all([bus.get(progress, wallet), bus.get(credits, CREDITS_KEY)]);
    const [aside] = await Array.fromAsync(bus.read(setAside));
    const problem = reading?.problem ?? spending?.problem ?? aside?.value.reason;
    if (problem) throw new InputError(problem);
    const seal = reading?.phase === 'live' && (await bus.get(seals, keyOf(wallet, reading.decisions + 1)));
    if (seal) return seal;
    shown.update(
      `Reading the history: ${percent(reading?.share ?? 0)}, ${reading?.decisions ?? 0} decisions`,
    );
    await sleep(POLL_EVERY_MS);
  }
}
