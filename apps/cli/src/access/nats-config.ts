import { inboxOf, subjectOf } from '@shadowright/bus/nats-names';
import { permissionsOf } from './permissions.ts';
import { type AccessTable, STREAMS_USER } from './table.ts';

const PERMIT_EVENTS = subjectOf('*', 'permit', '>');
const TO_MANAGE_STREAMS = [
  ...['INFO', 'CREATE', 'UPDATE', 'DELETE', 'SNAPSHOT', 'RESTORE'].map((call) => `$JS.API.STREAM.${call}.*`),
  '$JS.SNAPSHOT.>',
];

/** NATS's accounts and users, in its configuration's syntax. */
export function accountsConfig(table: AccessTable, passwordOf: (user: string) => string): string {
  const user = (name: string, publish: object, subscribe: string[]): object => ({
    user: name,
    password: passwordOf(name),
    permissions: { publish, subscribe: { allow: subscribe } },
  });
  // To NATS, an empty list allows everything.
  const only = (subjects: string[]): object => (subjects.length > 0 ? { allow: subjects } : { deny: ['>'] });

  const services = Object.entries(table.services).map(([name, rights]) => {
    const { publish, subscribe } = permissionsOf(name, rights, table);
    return user(name, only(publish), subscribe);
  });
  const streams = user(STREAMS_USER, only(TO_MANAGE_STREAMS), [`${inboxOf(STREAMS_USER)}.>`]);
  // The ledger's stream repeats each stored entry as a permit event (`announcedAs`), so subscribers hear no lost race.
  const subscribers = table.subscribers.map((name) => user(name, only([]), [PERMIT_EVENTS]));
  return asConfig({
    accounts: { SHADOWRIGHT: { jetstream: 'enabled', users: [streams, ...services, ...subscribers] } },
  });
}

/** How the nodes of a cluster find and admit each other. */
export function routesConfig({ nodes }: AccessTable, password: string): string {
  return asConfig({
    authorization: { user: 'route', password },
    routes: nodes.map((node) => `nats://route:${password}@${node}`),
  });
}

/** Values may be JSON, but an included file has no braces around it. */
function asConfig(settings: Record<string, unknown>): string {
  return Object.entries(settings)
    .map(([name, value]) => `${name}: ${JSON.stringify(value, null, 2)}\n`)
    .join('');
}
