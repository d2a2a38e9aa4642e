import { readdirSync, readFileSync } from 'node:fs';
import { inRoot } from '../root.ts';

const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;

const INTRODUCTION = `# Notices

The bundles in this folder include the libraries below. cli/ and testing/ also include Sui's GraphQL schema, unchanged,
from @mysten/sui (Copyright Mysten Labs, Inc., Apache-2.0). The board's libraries are in board/NOTICES.md.`;

/** The licences of the packages that these bundled files came from. */
export function noticesFor(files: readonly string[]): string {
  const folders = new Set(files.flatMap((file) => PACKAGE_FOLDER.exec(file)?.[0] ?? []));
  return `${[INTRODUCTION, ...new Set([...folders].map(noticeOf).sort())].join('\n\n')}\n`;
}

function noticeOf(folder: string): string {
  const read = (file: string): string => readFileSync(inRoot(folder, file), 'utf8').trim();
  const { name, version, license } = JSON.parse(read('package.json'));
  const texts = readdirSync(inRoot(folder)).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  return [`## ${name} ${version} (${license})`, ...texts.map(read)].join('\n\n');
}
