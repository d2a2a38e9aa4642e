// V8 sizes its heap by the machine's memory. On a large one, a service that holds 70 MB would grow to 500.
// These flags take effect only when Node starts.
const [command, service] = process.argv.slice(2);

// With a small young generation, collecting it on several threads costs more than it saves.
const ALWAYS = ['--no-parallel-scavenge', '--heap-growing-percent=25'];
const LEAN = ['--max-semi-space-size=8', '--initial-old-space-size=64'];
/** The predictor and the judge set the pace of a backfill, so they collect less often. */
const QUICK = ['--max-semi-space-size=16', '--initial-old-space-size=80'];

/** Other commands are quicker with the defaults, and do not work through a long history. */
const LONG_RUNNING = ['up', 'serve', 'export', 'verify', 'import', 'restore'];
const sizes = ['predictor', 'judge'].includes(service) ? QUICK : LEAN;
export const heapFlags = LONG_RUNNING.includes(command) ? [...ALWAYS, ...sizes] : [];
