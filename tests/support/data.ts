import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';

/** Other people's real transactions and histories, which are kept outside the repository. */
const folder = resolve(
  process.env.SHADOWRIGHT_TEST_DATA ?? join(import.meta.dirname, '../../../shared/data'),
);

/** For `describe.skipIf`. */
export const noRealData = !existsSync(folder);

export function realData(path: string): string {
  return join(folder, path);
}
