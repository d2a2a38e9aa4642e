import type { Service } from '@shadowright/shared';
import { followAllowances } from './allowances/sync.ts';
import { startWebhooks } from './events/webhooks.ts';
import { reportTotals } from './metrics.ts';
import { startPush } from './notifications/push.ts';
import { openParts } from './parts.ts';
import { announceRecovery } from './recovery/recovery.ts';
import { serveApi } from './routes/index.ts';
import { startUpkeep } from './upkeep/upkeep.ts';
import { publishControls } from './wallets/controls.ts';
import { followWallets } from './wallets/follow.ts';
import { purgeForgotten } from './wallets/forget.ts';
import { watchConfigured } from './wallets/watch.ts';

export { readPermitsSettings } from './settings.ts';
export { coinFinder } from './wallets/find-coin.ts';
export { readPolicyFile } from './wallets/policy-file.ts';

export const permits: Service = {
  name: 'permits',
  usesSealKeys: true,
  async start(context) {
    const parts = await openParts(context);
    await startWebhooks(parts);
    startPush(parts);
    followWallets(parts);
    followAllowances(parts);
    publishControls(parts);
    purgeForgotten(parts);
    announceRecovery(parts);
    startUpkeep(parts);
    reportTotals(parts);
    watchConfigured(parts);
    await serveApi(parts);
  },
};
