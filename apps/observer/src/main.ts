import type { Service } from '@shadowright/shared';
import { chooseEndpoint } from './gateway/endpoint.ts';
import { ObserverMetrics } from './metrics.ts';
import { observe } from './observe.ts';
import { readObserverSettings } from './settings.ts';

export { type ChainRecord, classifyDigests } from './commands/classify-digests.ts';
export { decisionsLeftOut } from './commands/decisions-left-out.ts';
export { type Diagnosis, diagnoseChain } from './commands/diagnose.ts';
export { diagnoseLive } from './commands/live/diagnose-live.ts';

export const observer: Service = {
  name: 'observer',
  async start(context) {
    const settings = readObserverSettings(context.env);
    const endpoint = chooseEndpoint(context.network, settings);
    const metrics = new ObserverMetrics(context.metrics);
    context.bus.whileLeased('tatum', (lease) => observe(context, { settings, endpoint, metrics }, lease));
  },
};
