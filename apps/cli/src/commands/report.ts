import { existsSync } from 'node:fs';
import {
  callAt,
  describeAction,
  describeWait,
  InputError,
  isSuiName,
  type Prediction,
  plainText,
  toAddress,
} from '@shadowright/core';
import { choosePredictor } from '@shadowright/predictors';
import { knownName } from '@shadowright/sui';
import { type CommonOptions, environment } from '../environment.ts';
import { renderBoard } from '../render-board.ts';
import { type Report, shadowFile } from '../shadow-file.ts';
import { paint, percent, print, printJson } from '../terminal.ts';

export async function report(
  subject: string,
  options: CommonOptions & { predictor?: string },
): Promise<void> {
  const env = environment(options);
  const predictor = choosePredictor(env, options.predictor);
  const reports = namesWallet(subject)
    ? [
        await (await import('../shadow-wallet.ts')).shadowWallet(subject, {
          ...env,
          PREDICTOR: predictor.name,
        }),
      ]
    : await shadowFile(subject, predictor);
  if (reports.length === 0)
    throw new InputError(`${subject} holds no decision: no successful transaction that did something.`);
  for (const [index, { board, next, credits }] of reports.entries()) {
    if (options.json) printJson({ ...board, next, credits });
    else
      print(
        ...(index > 0 ? [''] : []),
        ...renderBoard(board),
        '',
        ...renderNext(next),
        '',
        renderCredits(credits),
      );
  }
}

/** Anything that starts like an address is taken for one, so that a typing slip is reported as such. */
function namesWallet(subject: string): boolean {
  if (existsSync(subject)) return false;
  return isSuiName(subject) || toAddress(subject) !== undefined || /^\s*0x[^./\\]*$/i.test(subject);
}

/** Each run of branches that predict the same action is one entry. */
function renderNext(prediction: Prediction): string[] {
  const { branches } = prediction;
  const lines = [paint('bold', 'Next prediction')];
  let first = 0;
  for (const [index, { pick, withinMs }] of branches.entries()) {
    if (branches[index + 1]?.pick === pick) continue;
    const call = callAt(prediction, withinMs ?? Number.POSITIVE_INFINITY);
    const confidences = branches.slice(first, index + 1).map((branch) => branch.confidences[pick] ?? 0);
    const sure = [...new Set([Math.min(...confidences), Math.max(...confidences)].map(percent))].join(' to ');
    const when = describeWait(branches[first - 1]?.withinMs ?? null, withinMs);
    first = index + 1;
    if (!call) continue;
    lines.push(`  ${when}: ${paint('cyan', describeAction(call.action, knownName))}, ${sure} sure`);
    lines.push(...call.reasons.map((reason) => paint('dim', `    ${plainText(reason)}`)));
  }
  return lines.length > 1 ? lines : [...lines, '  None yet: there is nothing to predict from.'];
}

function renderCredits(credits: Report['credits']): string {
  return paint(
    'dim',
    credits === 0 ? 'No Tatum credits were spent.' : `About ${credits} Tatum credits were spent.`,
  );
}
