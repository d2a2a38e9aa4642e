import { readFileSync } from 'node:fs';
import { realData } from '../../../../tests/support/data.ts';

export { noRealData } from '../../../../tests/support/data.ts';

export function realRows<T>(name: string): T[] {
  const lines = readFileSync(realData(`sui/${name}.jsonl`), 'utf8')
    .trim()
    .split('\n');
  return lines.map((line) => JSON.parse(line));
}
