import { readSettings, type Service } from '@shadowright/shared';
import { exposeMetrics } from './metrics.ts';
import { scheduleRuns } from './run/runs.ts';
import { settingsSchema } from './settings.ts';
import { vetWatchedWallets } from './watched.ts';

export const scout: Service = {
  name: 'scout',
  async start(context) {
    const settings = readSettings(settingsSchema, context.env);
    await exposeMetrics(context);
    context.bus.whileLeased('scout', async (lease) => {
      await scheduleRuns(context, settings, lease);
      await vetWatchedWallets(context, lease);
    });
  },
};
