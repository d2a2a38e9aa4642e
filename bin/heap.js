// V8 sizes its heap by the machine's memory. On a large one, a service that holds 70 MB would grow to 500.
// These flags take effect only when Node starts.
const FLAGS = [
  // These two set the pace of a backfill, and have memory to spare.
  `--max-semi-space-size=${['predictor', 'judge'].includes(process.argv[3]) ? 16 : 8}`,
  // With so small a young generation, collecting it on several threads costs more than it saves.
  '--no-parallel-scavenge',
  // No full collection below 100 MB, and one for each quarter that it grows above that.
  '--initial-old-space-size=100',
  '--heap-growing-percent=25',
];

/** Other commands are quicker with the defaults, and do not work through a long history. */
const LONG_RUNNING = ['up', 'serve', 'export', 'verify', 'import', 'restore'];
export const heapFlags = LONG_RUNNING.includes(process.argv[2]) ? FLAGS : [];
