import type { InstanceView } from '@shadowright/shared/api';
import type { Needs } from '../parts.ts';

/**
 * The sandbox's made-up owners, whose keys anyone can derive from their names. The page does that itself, and sends
 * what it signs to the sandbox.
 */
export function demoOf({ network, settings }: Needs<'network' | 'settings'>): InstanceView['demo'] {
  const gatewayUrl = settings.SUI_PUBLIC_GRAPHQL_URL;
  if (network !== 'sandbox' || !gatewayUrl) return null;
  const wallets = settings.WATCH.flatMap((entry) => {
    const [address = '', keyName = ''] = entry.split('=');
    return keyName.startsWith('Synthetic ') ? { address, keyName } : [];
  });
  return { gatewayUrl, wallets };
}
