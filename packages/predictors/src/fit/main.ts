// node packages/predictors/src/fit/main.ts FILE            rewrites the default predictor's weights
// node packages/predictors/src/fit/main.ts FILE --folds 5  prints calls on wallets that each fit did not see
import { readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { messageOf, type Predictor } from '@shadowright/core';
import { habitV2 } from '../baselines/habit-v2.ts';
import { callLines, replay } from '../replay.ts';
import { routinePredictor } from '../routine/routine.ts';
import { Scorecard } from '../scorecard.ts';
import { readSequence, type Sequence } from '../sequence.ts';
import { fit } from './fit.ts';

const { values, positionals } = parseArgs({ allowPositionals: true, options: { folds: { type: 'string' } } });
const [file] = positionals;
if (!file || (values.folds !== undefined && !/^([2-9]|10)$/.test(values.folds))) {
  console.error('Give a file of action sequences and, to cross-validate, --folds from 2 to 10.');
  process.exit(1);
}
const histories = readHistories(file);

if (values.folds) await crossValidate(histories, Number(values.folds));
else
  writeFileSync(
    new URL('../routine/weights.json', import.meta.url),
    `${JSON.stringify(fit(histories), null, 2)}\n`,
  );

function readHistories(path: string): Sequence[] {
  let place = path;
  try {
    return readFileSync(path, 'utf8')
      .split('\n')
      .flatMap((line, index) => {
        place = `${path}, line ${index + 1}`;
        return line.trim() ? [readSequence(JSON.parse(line.trim()))] : [];
      });
  } catch (error) {
    console.error(`Cannot read ${place}: ${messageOf(error)}`);
    process.exit(1);
  }
}

/** The calls go to standard output, and their scores beside habit-v2's to standard error. */
async function crossValidate(all: readonly Sequence[], folds: number): Promise<void> {
  const fitted = Array.from({ length: folds }, (_, fold) =>
    routinePredictor(fit(all.filter((_, index) => index % folds !== fold))),
  );
  const cards = new Map<string, Scorecard>();
  for (const [index, { wallet, group = 'all', steps }] of all.entries()) {
    for (const predictor of [habitV2, fitted[index % folds] as Predictor]) {
      const verdicts = await replay(predictor, steps);
      const label = `${group}, ${predictor.name}`;
      const card = cards.get(label) ?? new Scorecard();
      cards.set(label, card);
      card.add(steps, verdicts);
      if (predictor !== habitV2) process.stdout.write(`${callLines(wallet, verdicts)}\n`);
    }
  }
  for (const [label, card] of cards) {
    const { accuracy, acts, licensedCalls, sureAt90, calibrationError } = card.score();
    console.error(label, JSON.stringify({ accuracy, acts, licensedCalls, sureAt90, calibrationError }));
  }
}
