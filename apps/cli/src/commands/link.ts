import { InputError } from '@shadowright/core';
import { environment } from '../environment.ts';
import { Instance, type InstanceOptions } from '../instance.ts';
import { print, printJson } from '../terminal.ts';

/** `BOARD_URL` is where a browser reaches the instance, if that is not where this command does. */
export function link(options: InstanceOptions): void {
  const { url, token } = new Instance(options);
  if (!token)
    throw new InputError("Cannot find the operator's token. Give --data, or set SHADOWRIGHT_TOKEN.");
  const board = environment(options).BOARD_URL?.trim().replace(/\/$/, '') || url;
  const link = `${board}/#token=${token}`;
  if (options.json) printJson({ link });
  else print(link);
}
