import { onTestFinished } from 'vitest';
import { type Gateway, type GatewayOptions, startGateway } from './gateway.ts';
import { NO_PLAN_LIMITS } from './limits.ts';

export function post(
  gateway: Gateway,
  query: string,
  variables?: object,
  key = gateway.apiKey,
): Promise<Response> {
  const headers = { 'content-type': 'application/json', ...(key && { 'x-api-key': key }) };
  return fetch(gateway.url, { method: 'POST', headers, body: JSON.stringify({ query, variables }) });
}

/** A gateway without a floor or a plan's limits, until the test ends. */
export async function gatewayForTest(
  options: GatewayOptions = {},
): Promise<Gateway & { ask(query: string, variables?: object): Promise<unknown> }> {
  const gateway = await startGateway({ floor: 0, limits: NO_PLAN_LIMITS, ...options });
  onTestFinished(() => gateway.stop());
  const ask = async (query: string, variables?: object): Promise<unknown> =>
    (await post(gateway, query, variables)).json();
  return Object.assign(gateway, { ask });
}
