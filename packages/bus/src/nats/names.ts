// What the bus calls things on NATS.

export function streamName(network: string, kind: string): string {
  return `shadowright-${network}-${kind}`;
}

export function subjectOf(network: string, kind: string, key: string): string {
  return `shadowright.${network}.${kind}.${key}`;
}

export function inboxOf(user: string): string {
  return `_INBOX_${user}`;
}
