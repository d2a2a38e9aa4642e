import { readFileSync } from 'node:fs';

/** Sui's GraphQL schema, which the SDK ships but does not export. A bundle replaces this module with the text. */
export function readSchemaFile(): string {
  const client = import.meta.resolve('@mysten/sui/graphql');
  return readFileSync(new URL('../../src/graphql/generated/schema.graphql', client), 'utf8');
}
