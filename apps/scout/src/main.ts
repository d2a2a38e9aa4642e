import { readSettings, type Service } from '@shadowright/shared';
import { exposeMetrics } from './metrics.ts';
import { conductRuns } from './run/runs.ts';
import { settingsSchema } from './settings.ts';
import { vetWatchedWallets } from './watched.ts';

export const scout: Service = {
  name: 'scout',
  async start(context) {
    const settings = readSettings(settingsSchema, context.env);
    await exposeMetrics(context);
    context.bus.whileLeased('scout', async (lease) => {
      await conductRuns(context, settings, lease);
      await vetWatchedWallets(context, lease);
    });
  },
};
