import { setTimeout as sleep } from 'node:timers/promises';
import {
  Listing,
  openRelayer,
  RelayerClient,
  refuseDelegateWallet,
  WalletStarter,
  type WalrusSettings,
  walrusSettingsOf,
} from '@shadowright/memory';
import { type ServiceContext, watches } from '@shadowright/shared';
import type { Archive } from './archive.ts';
import { HoldingsStore } from './holdings-store.ts';
import { ArchiveMetrics } from './metrics.ts';
import { answerRecalls } from './reading/recalls.ts';
import { Restorer } from './reading/restorer.ts';
import { answerSearches } from './reading/search.ts';
import { repeat } from './repeat.ts';
import { sharedBudget } from './shared-budget.ts';
import { Outbox } from './writing/outbox.ts';
import { WriteBackoff } from './writing/write-backoff.ts';
import { keepWriting } from './writing/writer.ts';

const SAVE_EVERY_MS = 250;
/** On a new bus, a start waits this long to learn what Walrus has, so that the first `watch` takes effect at once. */
const DISCOVERY_WAIT = { times: 100, everyMs: 20 };

/** Keeps every lesson on Walrus Memory, if that is configured. One replica at a time talks to the relayer. */
export async function startArchive(context: ServiceContext): Promise<void> {
  const { bus, env } = context;
  const settings = walrusSettingsOf(env);
  if (!settings) return;
  const delegate = settings.delegate.toSuiAddress();
  if (await bus.get(watches, delegate)) refuseDelegateWallet(env, delegate);

  const metrics = new ArchiveMetrics(context);
  bus.whileLeased('archive', (lease) =>
    holdArchive(context, settings, metrics, lease).finally(() => {
      metrics.archive = undefined;
    }),
  );
  for (
    let time = 0;
    time < DISCOVERY_WAIT.times && !(await new WalletStarter(context).hasDiscovered());
    time++
  )
    await sleep(DISCOVERY_WAIT.everyMs);
}

async function holdArchive(
  context: ServiceContext,
  settings: WalrusSettings,
  metrics: ArchiveMetrics,
  lease: AbortSignal,
): Promise<void> {
  const { bus, clock } = context;
  const relayer = openRelayer(
    settings,
    clock,
    await sharedBudget(context, settings, (charge) => metrics.count(charge)),
  );
  const store = context.forgotten.dropFrom(new HoldingsStore(context), lease);
  const archive: Archive = {
    ...context,
    settings,
    lease,
    relayer,
    store,
    backoff: new WriteBackoff(),
    listing: new Listing(settings),
  };
  const outbox = new Outbox(archive);
  await store.load();
  await outbox.load();
  metrics.archive = archive;
  await store.followControls(lease);
  bus.every('archive-lessons', SAVE_EVERY_MS, () => store.followLessons(lease), lease);
  bus.every('archive-status', SAVE_EVERY_MS, () => store.saveChanges(lease), lease);
  answerRecalls(archive);
  answerSearches(archive);

  const restorer = new Restorer(archive);
  await repeat(archive, async () => {
    await archive.listing.refresh(new RelayerClient(relayer, 'list', lease));
    await restorer.discover();
    return 'done';
  });
  await restorer.followPendingStarts();
  await keepWriting(archive, outbox);
}
