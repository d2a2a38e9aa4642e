// Loaded into a measured process, to leave its peak memory in bytes in the file that PEAK_FILE names. For Linux.
import { readFileSync, writeFileSync } from 'node:fs';

process.on('exit', () => {
  // `resourceUsage().maxRSS` would start from the size of the process that launched this one.
  const [, kilobytes] = /^VmHWM:\s*(\d+)/m.exec(readFileSync('/proc/self/status', 'utf8'));
  writeFileSync(process.env.PEAK_FILE, `${kilobytes * 1024}`);
});
