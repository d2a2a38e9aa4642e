// V8 sizes its heap by the machine's memory. On a large one, a service that holds 70 MB would grow to 500.
// These flags take effect only when Node starts.
const [command, service] = process.argv.slice(2);

/** Half the young generation and the least that the old is collected at, in MB, and its growth in between, in percent. */
const LEAN = [8, 64, 25];
const SIZES = {
  // These two set the pace of a backfill, so they collect less often.
  predictor: [16, 80, 25],
  judge: [16, 80, 25],
  // It holds something of every wallet, and mostly waits.
  observer: [4, 64, 10],
};
const [young, old, growth] = Object.hasOwn(SIZES, service) ? SIZES[service] : LEAN;

/** Other commands are quicker with the defaults, and do not work through a long history. */
const LONG_RUNNING = ['up', 'serve', 'export', 'verify', 'import', 'restore'];
const FLAGS = [
  `--max-semi-space-size=${young}`,
  `--initial-old-space-size=${old}`,
  `--heap-growing-percent=${growth}`,
  // With so small a young generation, collecting it on several threads costs more than it saves.
  '--no-parallel-scavenge',
];
export const heapFlags = LONG_RUNNING.includes(command) ? FLAGS : [];
