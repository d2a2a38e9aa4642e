import type { Service } from '@shadowright/shared';
import { followAllowances } from './allowances/sync.ts';
import { startWebhooks } from './events/webhooks.ts';
import { serveApi } from './http/serve-api.ts';
import { reportTotals } from './metrics.ts';
import { startPush } from './notifications/push.ts';
import { openParts } from './parts.ts';
import { announceRecovery } from './recovery/recovery.ts';
import { startUpkeep } from './upkeep/upkeep.ts';
import { publishControls } from './wallets/controls.ts';
import { followWallets } from './wallets/follow.ts';
import { purgeForgotten } from './watching/forget.ts';
import { watchConfigured } from './watching/watch.ts';

export { coinFinder } from './policy/find-coin.ts';
export { readPolicyFile } from './policy/policy-file.ts';
export { readPermitsSettings } from './settings.ts';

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
