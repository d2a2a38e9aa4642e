import { readFileSync } from 'node:fs';
import {
  ARGUMENT_RULES,
  actionKey,
  applyRules,
  type Decision,
  describeAction,
  FOOTPRINT_RULES,
} from '@shadowright/core';
import { knownName, NumberedDecisions, readTransaction } from '@shadowright/sui';
import { noRealData, realData } from '../../tests/support/data.ts';
import { atLeast, type Row } from './row.ts';

const FEWEST_PRECEDENTS = 3;
/** As many as `check` compares with. */
const MOST_PRECEDENTS = 10;

interface Replayed {
  action: string;
  /** The first rule's code that objects, if any does. */
  reason: string | undefined;
}

/** How many of the owners' own mainnet transactions the rules about footprints and arguments let through. */
export async function* measureReplay(): AsyncGenerator<Row> {
  if (noRealData) return;
  const decisions = new NumberedDecisions();
  for (const file of ['transactions', 'busy-wallet']) {
    const lines = readFileSync(realData(`sui/${file}.jsonl`), 'utf8')
      .trim()
      .split('\n');
    for (const line of lines) decisions.add(readTransaction(JSON.parse(line)));
  }
  const replayed = [...decisions.byWallet().values()].flatMap(replay);
  yield rowOf('all', replayed);
  for (const [action, ofAction] of Map.groupBy(replayed, ({ action }) => action))
    yield rowOf(action, ofAction);
}

function replay(history: Decision[]): Replayed[] {
  return history.flatMap((activity, index) => {
    const earlier = history.slice(0, index);
    const precedents = earlier
      .filter(({ action }) => actionKey(action) === actionKey(activity.action))
      .slice(-MOST_PRECEDENTS);
    if (precedents.length < FEWEST_PRECEDENTS) return [];
    const ownersPackages = earlier.flatMap(({ footprint }) => footprint.inputs?.packages ?? []);
    const facts = { now: activity.at, activity, precedents, ownersPackages };
    const [objection] = applyRules([...FOOTPRINT_RULES, ...ARGUMENT_RULES], facts);
    return { action: describeAction(activity.action, knownName), reason: objection?.code };
  });
}

function rowOf(name: string, replayed: Replayed[]): Row {
  const refused = replayed.filter(({ reason }) => reason);
  const reasons = [...Map.groupBy(refused, ({ reason }) => reason)].map(
    ([code, { length }]) => `${length} ${code}`,
  );
  const label = `Owners' transactions that pass, ${name} (refused: ${reasons.join(', ') || 'none'})`;
  return atLeast(0.9, 'those replayed', label, replayed.length - refused.length, replayed.length);
}
