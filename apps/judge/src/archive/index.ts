import { setTimeout as sleep } from 'node:timers/promises';
import {
  Catalogue,
  hasSurvey,
  openLine,
  RelayerClient,
  refuseDelegateWallet,
  type WalrusSettings,
  walrusSettingsOf,
} from '@shadowright/memory';
import { type ServiceContext, watches } from '@shadowright/shared';
import type { Archive } from './archive.ts';
import { Reception, survey } from './arrivals.ts';
import { ArchiveMetrics } from './metrics.ts';
import { Outbox } from './outbox.ts';
import { Patience } from './patience.ts';
import { answerRecalls } from './recalls.ts';
import { Register } from './register.ts';
import { repeat } from './repeat.ts';
import { answerSearches } from './search.ts';
import { sharedBudget } from './shared-budget.ts';
import { keepWriting } from './writer.ts';

const SAVE_EVERY_MS = 250;
/** On a new bus, a start waits this long to learn what Walrus has, so that the first `watch` takes effect at once. */
const SURVEY_WAIT = { looks: 100, everyMs: 20 };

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
      metrics.register = undefined;
    }),
  );
  for (let look = 0; look < SURVEY_WAIT.looks && !(await hasSurvey(context)); look++)
    await sleep(SURVEY_WAIT.everyMs);
}

async function holdArchive(
  context: ServiceContext,
  settings: WalrusSettings,
  metrics: ArchiveMetrics,
  lease: AbortSignal,
): Promise<void> {
  const { bus, clock, network } = context;
  const line = openLine(
    settings,
    clock,
    await sharedBudget(context, settings, (charge) => metrics.count(charge)),
  );
  const register = new Register(context);
  const patience = new Patience(clock, settings.recallWaitMs);
  const archive: Archive = {
    ...context,
    settings,
    lease,
    line,
    register,
    patience,
    catalogue: new Catalogue(network),
  };
  const outbox = new Outbox(archive);
  await register.load();
  await outbox.load();
  metrics.register = register;
  bus.every('archive-lessons', SAVE_EVERY_MS, () => register.followLessons(lease), lease);
  bus.every('archive-status', SAVE_EVERY_MS, () => register.saveChanges(lease), lease);
  answerRecalls(archive);
  answerSearches(archive);

  await repeat(archive, async () => {
    await archive.catalogue.refresh(new RelayerClient(line, 'list', lease));
    await survey(archive);
    return 'done';
  });
  await new Reception(archive).open();
  await keepWriting(archive, outbox);
}
