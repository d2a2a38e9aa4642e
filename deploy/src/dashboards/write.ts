import { writeFileSync } from 'node:fs';
import { DASHBOARDS, fileOf } from './index.ts';

for (const [name, dashboard] of Object.entries(DASHBOARDS))
  writeFileSync(fileOf(name), JSON.stringify(dashboard));
