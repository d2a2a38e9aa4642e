// What the bus calls things on NATS.

export function streamName(network: string, kind: string): string {
  return `shadowright-${network}-${kind}`;
}

export function subjectOf(network: string, kind: string, key: string): string {
  return `shadowright.${network}.${kind}.${key}`;
}

export function keyIn(subject: string): string {
  return subject.split('.').slice(3).join('.');
}

/** Where the replicas of a consumer meet. A consumer is named `<service>-<job>`, so a service can be kept to its own. */
export function replicasSubject(network: string, consumer: string): string {
  return subjectOf(network, 'replica', consumer.replace('-', '.'));
}

export function inboxOf(user: string): string {
  return `_INBOX_${user}`;
}
