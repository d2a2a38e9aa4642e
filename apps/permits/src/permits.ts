import type { SigningKey } from '@shadowright/core';
import type { ServiceContext } from '@shadowright/shared';
import type { BookContext } from './book.ts';
import { Books } from './books.ts';
import { type Directory, mirrorDirectory } from './directory.ts';
import { readPolicyFile } from './policy-file.ts';
import { readPermitsSettings, type Settings } from './settings.ts';

/** What the routes and the background jobs of one replica share. */
export interface Permits extends BookContext {
  settings: Settings;
  grantKey: SigningKey;
  books: Books;
  directory: Directory;
}

export async function openPermits(context: ServiceContext): Promise<Permits> {
  const settings = readPermitsSettings(context.env);
  const policyFile = readPolicyFile(settings.POLICY_FILE, context.clock.now());
  const bookContext = { ...context, policyFile, sealKeys: context.keys.sealKeys() };
  return {
    ...bookContext,
    settings,
    grantKey: context.keys.signingKey('grant-signing'),
    books: new Books(bookContext),
    directory: await mirrorDirectory(context.bus),
  };
}
