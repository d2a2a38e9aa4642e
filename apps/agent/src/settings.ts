import { homedir } from 'node:os';
import { join } from 'node:path';

/** Apart from the services' data, so that no backup or volume of theirs holds the key. */
export const DEFAULT_FOLDER = join(homedir(), '.shadowright-agent');

export interface Options {
  data: string;
  url?: string;
  node?: string;
  keyFile?: string;
  json?: boolean;
}
