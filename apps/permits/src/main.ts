import { lessons, permitEvents, type Service } from '@shadowright/shared';
import { reportTotals } from './metrics.ts';
import { openPermits } from './permits.ts';
import { serveApi } from './routes/index.ts';
import { startUpkeep } from './upkeep.ts';
import { watchConfigured } from './watch.ts';
import { startWebhooks } from './webhooks.ts';

export { readPolicyFile } from './policy-file.ts';
export { readPermitsSettings } from './settings.ts';

/** One lesson of each busy wallet is held until that wallet's summary is stored. */
const LESSONS_IN_FLIGHT = 4096;

export const permits: Service = {
  name: 'permits',
  async start(context) {
    const permits = await openPermits(context);
    const { bus, books } = permits;
    await startWebhooks(permits);
    bus.consume(
      lessons,
      'permits-lessons',
      ({ wallet, seq }) => books.update(wallet, seq),
      LESSONS_IN_FLIGHT,
    );
    bus.consume(permitEvents, 'permits-ledger', ({ data }) => books.update(data.wallet, data.seq));
    startUpkeep(permits);
    reportTotals(permits);
    watchConfigured(permits);
    await serveApi(permits);
  },
};
