import type { Plugin } from 'esbuild';
import { readSchemaFile } from '../../../packages/sandbox/src/gateway/schema-file.ts';

/** The modules that find a file by its place in the checkout, and what each says in the bundle. */
const STAND_INS: [file: RegExp, contents: () => string][] = [
  [/schema-file\.ts$/, () => `export const readSchemaFile = () => ${JSON.stringify(readSchemaFile())};`],
  [/bin-folder\.ts$/, () => "export const BIN_FOLDER = new URL('../../bin/', import.meta.url);"],
  [/board-folder\.ts$/, () => "export const BOARD_FOLDER = new URL('../board/', import.meta.url);"],
];

export const standIns: Plugin = {
  name: 'stand-ins',
  setup(build): void {
    for (const [filter, contents] of STAND_INS) build.onLoad({ filter }, () => ({ contents: contents() }));
  },
};
