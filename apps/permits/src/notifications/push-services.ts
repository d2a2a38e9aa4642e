/** Those of Chrome and its relatives, Firefox, Safari and Edge. A leading dot stands for any subdomain. */
const BROWSERS_HOSTS = [
  'fcm.googleapis.com',
  'updates.push.services.mozilla.com',
  '.push.apple.com',
  '.notify.windows.com',
];

/** An endpoint comes from an owner, who must not be able to make the server call anything else. */
export function isPushService(endpoint: string, operatorsOrigins: readonly string[]): boolean {
  const url = URL.parse(endpoint);
  if (!url || url.username || url.password || !/^https?:$/.test(url.protocol)) return false;
  if (operatorsOrigins.includes(url.origin)) return true;
  const isAt = (host: string): boolean =>
    host.startsWith('.') ? url.host.endsWith(host) : url.host === host;
  return url.protocol === 'https:' && BROWSERS_HOSTS.some(isAt);
}
