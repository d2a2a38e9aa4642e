import { setTimeout as sleep } from 'node:timers/promises';
import {
  type Board,
  type Controls,
  EMPTY_LEDGER,
  foldBoard,
  InputError,
  isSuiName,
  parseAddress,
  plural,
  toJson,
  withControls,
} from '@shadowright/core';
import type { RestoredBoard, RestoreProgress } from '@shadowright/shared/api';
import { environment } from '../environment.ts';
import { Instance, type InstanceOptions, NoInstanceError, walletPath } from '../instance.ts';
import { renderBoard } from '../render/board.ts';
import { renderControls } from '../render/controls.ts';
import { Progress, paint, print, printJson } from '../terminal.ts';

const PROGRESS_MS = 500;

/** What only a restore without an instance reports. */
interface Offline {
  /** The time of the last decision on Walrus. The board says nothing of later ones. */
  asOf: number | null;
  controls: Controls;
}

type Restored = Board &
  Pick<RestoredBoard, 'points'> &
  Partial<Omit<RestoredBoard, 'licences'>> &
  Partial<Offline>;
type OnProgress = (done: number, total: number) => void;

export async function restore(wallet: string, options: InstanceOptions): Promise<void> {
  const restored = await rebuild(wallet, options);
  if (restored.identical === false) process.exitCode = 1;
  if (options.json) printJson(restored);
  else print(...renderBoard(restored), '', ...summaryOf(restored));
}

async function rebuild(wallet: string, options: InstanceOptions): Promise<Restored> {
  using progress = new Progress();
  const onProgress: OnProgress = (done, total) => progress.update(`Recalled ${done} of ${total} memories`);
  const instance = new Instance(options);
  const path = `${walletPath(wallet)}/restore`;
  try {
    await instance.fetch('/healthz');
  } catch (error) {
    if (!(error instanceof NoInstanceError) || options.url) throw error;
    return withCredentials(wallet, options, error, onProgress);
  }
  return throughInstance(instance, path, onProgress);
}

async function throughInstance(instance: Instance, path: string, onProgress: OnProgress): Promise<Restored> {
  const ask = (): Promise<RestoredBoard> =>
    instance.call<RestoredBoard>('POST', path).catch(async (error) => {
      // A wait for rate-limit points can outlast an HTTP request. Asking again joins the same restore.
      if (error instanceof NoInstanceError && (await instance.call<RestoreProgress>('GET', path)).running)
        return ask();
      throw error;
    });
  const answer = ask();
  for (;;) {
    const restored = await Promise.race([answer, sleep(PROGRESS_MS, undefined, { ref: false })]);
    if (restored) return restored;
    instance.call<RestoreProgress>('GET', path).then(
      ({ running, done, total }) => running && onProgress(done, total),
      () => {},
    );
  }
}

async function withCredentials(
  wallet: string,
  options: InstanceOptions,
  absence: Error,
  onProgress: OnProgress,
): Promise<Restored> {
  const [memory, { systemClock }] = await Promise.all([
    import('@shadowright/memory'),
    import('@shadowright/shared'),
  ]);
  const settings = memory.walrusSettingsOf(environment(options));
  if (!settings) {
    throw new InputError(
      `${absence.message} To restore without one, set MEMWAL_PRIVATE_KEY and MEMWAL_ACCOUNT_ID.`,
    );
  }
  if (isSuiName(wallet))
    throw new InputError("With no instance running, give the wallet's address and not its name.");
  const address = parseAddress(wallet);
  const result = await memory.recallAfresh(memory.openRelayer(settings, systemClock), address, {
    onProgress,
  });
  const history = memory.wholeHistory(result);
  if (history.count === 0)
    throw new InputError(`Walrus Memory has no memories of ${address} on ${settings.network}.`);
  const controls = result.controls?.controls ?? {};
  const { policy, paused } = withControls(EMPTY_LEDGER, controls);
  const board = foldBoard(address, history, policy);
  return {
    ...board,
    paused,
    points: result.points,
    asOf: board.lastActivityAt,
    controls: JSON.parse(toJson(controls)),
  };
}

function summaryOf({ memories, points, identical, pending, asOf, controls }: Restored): string[] {
  const comparison = identical
    ? paint('green', `It is identical to the running board${pending ? ` as of memory ${memories}` : ''}.`)
    : paint('red', 'It is not the running board.');
  return [
    `Restored ${plural(memories, 'memory', 'memories')} from Walrus Memory for ${plural(points, 'rate-limit point')}.`,
    ...(controls ? [renderControls(controls)] : [comparison]),
    ...(asOf
      ? [
          paint(
            'yellow',
            `This board holds up to ${new Date(asOf).toISOString()}, its last decision. No instance is running, and a later one may have revoked a licence.`,
          ),
        ]
      : []),
    ...(pending ? [paint('yellow', `${pending} more still on the way to Walrus.`)] : []),
  ];
}
