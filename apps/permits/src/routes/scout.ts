import { scoutOrderSchema, startScouting } from '@shadowright/shared';
import { scoutQuerySchema, scoutReporter, scoutReportSchema } from '@shadowright/shared/api';
import type { Api } from '../http/api.ts';
import type { Needs } from '../parts.ts';

export function scoutRoutes(api: Api, { bus, directory }: Needs<'bus' | 'directory'>): void {
  const report = scoutReporter(bus, (wallet) => directory.watches.has(wallet));
  const common = { querystring: scoutQuerySchema, response: { 200: scoutReportSchema } };

  api.get(
    '/v1/scout',
    {
      config: { access: 'operator' },
      schema: { summary: "The scout's latest run, and its findings", ...common },
    },
    ({ query }) => report(query.limit),
  );

  api.post(
    '/v1/scout',
    {
      config: { access: 'operator' },
      schema: {
        summary: 'Start a scouting run, unless one is under way',
        body: scoutOrderSchema.nullish(),
        ...common,
      },
    },
    async ({ body, query }) => {
      await bus.ask(startScouting, body ?? {});
      return report(query.limit);
    },
  );
}
