import { execSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join, posix, relative } from 'node:path';
import dockerignore from '@balena/dockerignore';
import { inRoot } from '../root.ts';

interface Instruction {
  verb: string;
  flags: string[];
  words: string[];
}

/** The instructions of each stage. */
function readStages(): Instruction[][] {
  const text = readFileSync(inRoot('Dockerfile'), 'utf8')
    .replace(/^#.*\n/gm, '')
    .replaceAll('\\\n', '');
  return text.split(/^(?=FROM )/m).map((stage) =>
    stage
      .trim()
      .split('\n')
      .map((line) => {
        const [verb = '', ...rest] = line.split(/ +/);
        const first = rest.findIndex((word) => !word.startsWith('--'));
        return { verb, flags: rest.slice(0, first), words: rest.slice(first) };
      }),
  );
}

/** The words after each use of a verb in the stage that runs. */
export function imageWords(verb: string): string[] {
  return (readStages().at(-1) ?? []).flatMap((step) => (step.verb === verb ? step.words : []));
}

/** The files that .dockerignore lets into a build. */
export function contextFiles(root = inRoot()): string[] {
  const rules = dockerignore
    .default({ ignorecase: false })
    .add(readFileSync(inRoot('.dockerignore'), 'utf8'));
  const walk = (folder: string): string[] =>
    readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const path = join(folder, entry.name);
      if (!entry.isDirectory()) return [relative(root, path)];
      return entry.name === 'node_modules' && rules.ignores(relative(root, path)) ? [] : walk(path);
    });
  return rules.filter(walk(root));
}

/**
 * Follows the Dockerfile with a folder for each stage, and gives the last one's working folder.
 * That stage's `RUN` is left out, since it needs the image's own users and root.
 */
export function buildImage(scratch: string): string {
  const stages = readStages();
  let workdir = '/';
  for (const [index, stage] of stages.entries()) {
    const inStage = (path: string): string => join(scratch, `${index}`, posix.resolve(workdir, path));
    for (const { verb, flags, words } of stage) {
      const target = words.at(-1) ?? '';
      if (verb === 'WORKDIR') {
        workdir = target;
        mkdirSync(inStage('.'), { recursive: true });
      } else if (verb === 'RUN' && index < stages.length - 1) {
        execSync(words.join(' '), { cwd: inStage('.'), env: cleanEnvironment(), stdio: 'pipe' });
      } else if (verb === 'COPY' && flags.includes('--from=build')) {
        for (const source of words.slice(0, -1).map((word) => join(scratch, '0', word))) {
          const name = statSync(source).isFile() ? basename(source) : '';
          cpSync(source, join(inStage(target), name), { recursive: true });
        }
      } else if (verb === 'COPY') {
        if (words.join(' ') !== '. .') throw new Error(`Cannot follow "COPY ${words.join(' ')}".`);
        for (const file of contextFiles()) cpSync(inRoot(file), inStage(file));
      }
    }
  }
  return join(scratch, `${stages.length - 1}`, workdir);
}

/** The machine's own Node and npm, without what `npm run` adds for this checkout. What npm has cached will do. */
export function cleanEnvironment(): NodeJS.ProcessEnv {
  const PATH = process.env.PATH?.split(':')
    .filter((folder) => !folder.includes('node_modules'))
    .join(':');
  const isFromThisRun =
    /^(npm_(package_|lifecycle_|config_(local_)?prefix|command|node_exec)|NODE(_ENV)?$|VITEST|INIT_CWD)/;
  const own = Object.entries(process.env).filter(([name]) => !isFromThisRun.test(name));
  return { ...Object.fromEntries(own), PATH, npm_config_prefer_offline: 'true' };
}
