import type { InstanceView } from '@shadowright/shared/api';
import { boardHost, type OriginNeeds } from '../access/origin.ts';
import type { Needs } from '../parts.ts';
import { demoOf } from '../sign-in/demo.ts';

/** What the page must know before anyone has signed in. Like the page's files, it says nothing of any real wallet. */
export function serveInstance(needs: OriginNeeds & Needs<'network'>): void {
  const { http, network, settings } = needs;
  const demo = demoOf(needs);
  http.get(
    '/instance.json',
    async (): Promise<InstanceView> => ({
      network,
      host: boardHost(needs),
      ownersMayWatch: settings.OWNERS_MAY_WATCH,
      demo,
    }),
  );
}
