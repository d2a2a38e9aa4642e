import { spawnSync } from 'node:child_process';

const CANDIDATES = {
  compose: [
    ...(process.env.DOCKER_COMPOSE ? [[process.env.DOCKER_COMPOSE]] : []),
    ['docker-compose'],
    ['docker', 'compose'],
  ],
  actionlint: [[process.env.ACTIONLINT || 'actionlint']],
  // Debian installs these two to sbin, which is often not on a user's PATH.
  'nats-server': [['nats-server'], ['/usr/sbin/nats-server']],
  nginx: [['nginx'], ['/usr/sbin/nginx']],
  prometheus: [['prometheus']],
  promtool: [['promtool']],
  wget: [['wget']],
};
export type Program = keyof typeof CANDIDATES;

const VERSION_FLAGS: Partial<Record<Program, string>> = { compose: 'version', nginx: '-v' };

const found = new Map<Program, string[] | undefined>();

/** The words that run a program, if it is installed. */
export function commandOf(program: Program): string[] | undefined {
  const works = ([file = '', ...args]: string[]): boolean =>
    spawnSync(file, [...args, VERSION_FLAGS[program] ?? '--version'], { stdio: 'ignore' }).status === 0;
  if (!found.has(program)) found.set(program, CANDIDATES[program].find(works));
  return found.get(program);
}

/** For `skipIf`. It says what is missing. */
export function lacks(...programs: Program[]): boolean {
  const missing = programs.filter((program) => !commandOf(program));
  if (missing.length > 0) process.stderr.write(`Skipping tests that need ${missing.join(' and ')}.\n`);
  return missing.length > 0;
}

/** Runs a program to its end and gives its output. A failure carries all that it said. */
export function runProgram(
  program: Program,
  args: string[],
  options: { input?: string; cwd?: string; env?: NodeJS.ProcessEnv } = {},
): string {
  const [file = program, ...words] = commandOf(program) ?? [];
  const { status, stdout, stderr } = spawnSync(file, [...words, ...args], { ...options, encoding: 'utf8' });
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} failed:\n${stdout}${stderr}`);
  return stdout;
}
