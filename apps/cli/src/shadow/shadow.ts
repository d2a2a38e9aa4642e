import { existsSync } from 'node:fs';
import { InputError, isSuiName, toAddress } from '@shadowright/core';
import { choosePredictor } from '@shadowright/predictors';
import { type CommonOptions, environment } from '../environment.ts';
import { type Report, shadowFile } from './shadow-file.ts';

export interface ShadowOptions extends CommonOptions {
  predictor?: string;
  timeZone?: string;
}

/** Anything that starts like an address is taken for one, so that a typing slip is reported as such. */
export function namesWallet(subject: string): boolean {
  if (existsSync(subject)) return false;
  return isSuiName(subject) || toAddress(subject) !== undefined || /^\s*0x[^./\\]*$/i.test(subject);
}

/** Shadows a wallet once, or each wallet in a file, and stores nothing. */
export async function shadow(subject: string, options: ShadowOptions): Promise<Report[]> {
  const env = environment(options);
  const predictor = choosePredictor(env, options.predictor);
  const { timeZone = 'UTC' } = options;
  if (namesWallet(subject)) {
    const { shadowWallet } = await import('./shadow-wallet.ts');
    return [await shadowWallet(subject, { ...env, PREDICTOR: predictor.name }, timeZone)];
  }
  const reports = await shadowFile(subject, predictor, timeZone);
  if (reports.length > 0) return reports;
  throw new InputError(`${subject} holds no decision: no successful transaction that did something.`);
}
