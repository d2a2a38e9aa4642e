import { execFileSync } from 'node:child_process';
import { globSync, mkdirSync, mkdtempSync, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';

const ROOT = join(import.meta.dirname, '..');
const DIST = join(ROOT, 'dist');

/** Builds the page if a source is newer. Files are moved into place, since another test file may be serving them. */
export function buildIfStale(): void {
  const changedAt = (path: string): number =>
    statSync(join(ROOT, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const sources = globSync(['src/**', 'public/*', 'index.html', 'package.json', 'vite.config.ts'], {
    cwd: ROOT,
  });
  if (changedAt('dist/index.html') > Math.max(...sources.map(changedAt))) return;

  mkdirSync(join(DIST, 'assets'), { recursive: true });
  const draft = mkdtempSync(join(DIST, '.draft-'));
  const script =
    "await (await import('vite')).build({ build: { outDir: process.argv[1] }, logLevel: 'error' })";
  // In a process of its own, because under NODE_ENV=test Vite would bundle React's development build.
  execFileSync(process.execPath, ['--input-type=module', '--eval', script, draft], {
    cwd: ROOT,
    env: { ...process.env, NODE_ENV: 'production' },
  });
  for (const file of [...globSync(['assets/*', '*.{js,png,webmanifest}'], { cwd: draft }), 'index.html']) {
    renameSync(join(draft, file), join(DIST, file));
  }
  rmSync(draft, { recursive: true });
}
