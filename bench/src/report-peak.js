// Loaded into a measured process, to leave its peak memory in bytes in the file that PEAK_FILE names.
import { writeFileSync } from 'node:fs';

process.on('exit', () => writeFileSync(process.env.PEAK_FILE, `${process.resourceUsage().maxRSS * 1024}`));
