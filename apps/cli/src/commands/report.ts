import { callAt, describeAction, describeWait, type Prediction, percent, plainText } from '@shadowright/core';
import { knownName } from '@shadowright/sui';
import { renderBoard } from '../render/board.ts';
import { renderChores } from '../render/chores.ts';
import { type ShadowOptions, shadow } from '../shadow/shadow.ts';
import type { Report } from '../shadow/shadow-file.ts';
import { paint, print, printJson } from '../terminal.ts';

export async function report(subject: string, options: ShadowOptions): Promise<void> {
  for (const [index, { board, chores, next, credits }] of (await shadow(subject, options)).entries()) {
    if (options.json) printJson({ ...board, ...(chores.length > 0 && { chores }), next, credits });
    else {
      const sections = [renderChores(chores), renderBoard(board), renderNext(next), [renderCredits(credits)]];
      print(...sections.flatMap((lines) => ['', ...lines]).slice(index > 0 ? 0 : 1));
    }
  }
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
