import { OWNER_TOKEN } from '@shadowright/shared';
import { HttpError } from '../http/api.ts';
import type { Needs } from '../parts.ts';
import { bearerToken } from './gate.ts';
import { isSameSecret } from './tokens.ts';

/** The key file with a token for Prometheus, which opens nothing else. */
const METRICS_TOKEN = 'metrics-token';

/** Metrics name no wallet, but where there are only a few, the totals show what each one does. */
export function guardMetrics({ http, keys }: Needs<'http' | 'keys'>): void {
  const tokens = [keys.secret(OWNER_TOKEN), keys.secret(METRICS_TOKEN)];
  http.addHook('onRequest', async (request) => {
    if (request.routeOptions.url !== '/metrics') return;
    const given = bearerToken(request);
    if (!tokens.some((token) => isSameSecret(given, token)))
      throw new HttpError(401, `Metrics need the operator's token, or the one in ${METRICS_TOKEN}.`);
  });
}
