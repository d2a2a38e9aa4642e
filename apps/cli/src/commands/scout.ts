import { InputError, plainText } from '@shadowright/core';
import { describeVerdicts, type Vetting, vet } from '@shadowright/scout/vet';
import { readHistories } from '../files/history-file.ts';
import type { InstanceOptions } from '../instance.ts';
import { rankedTable } from '../render/scout.ts';
import { Progress, paint, print, printJson } from '../terminal.ts';

export interface ScoutOptions extends InstanceOptions {
  budget?: number;
  watch?: number;
}

export async function scout(file: string | undefined, options: ScoutOptions): Promise<void> {
  return file === undefined ? sampleChain(options) : judgeFile(file, options);
}

async function sampleChain(options: ScoutOptions): Promise<void> {
  const report = await (await import('./scout-run.ts')).runScout(options);
  const { run, findings } = report;
  const people = findings.filter(({ verdict }) => verdict === 'human');
  if (options.json) return printJson(report);
  if (people.length > 0) print(...rankedTable(people), '');
  print(
    `This run judged ${run.judged} of ${run.sampled} new senders, for ${run.creditsUsed} of ${run.creditBudget} credits. ${plainText(run.stage)}`,
    paint(
      'dim',
      'The table holds the people of every run. Add --json for the others, each with its reasons.',
    ),
  );
}

async function judgeFile(file: string, { json, budget, watch }: ScoutOptions): Promise<void> {
  if (budget !== undefined || watch !== undefined) {
    throw new InputError(
      '--budget and --watch are for sampling the chain. Leave them out, or leave out the file.',
    );
  }
  const judged = await vetHistories(file);
  if (judged.length === 0) throw new InputError(`${file} holds no wallet with a decision.`);
  if (json) for (const one of judged) printJson(one);
  else print(rankedTable(judged).join('\n'), '', describeVerdicts(judged));
}

async function vetHistories(file: string): Promise<(Vetting & { wallet: string })[]> {
  using shown = new Progress();
  const judged = [];
  for await (const { wallet, steps } of readHistories(file)) {
    judged.push({ wallet, ...vet(steps) });
    shown.update(`Judged ${judged.length} wallets`);
  }
  return judged;
}
