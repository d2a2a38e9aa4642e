import { SUI } from '@shadowright/core';
import { nameOfType } from '../move-types.ts';
import { type Argument, argumentsOf } from '../read/program.ts';
import { type Brought, broughtObjects, topUpsAmong } from './brought.ts';
import { type Holdings, type Job, Obstacle, unrepeatable } from './builder.ts';
import type { Draft } from './draft.ts';
import { Purse } from './purse.ts';
import type { Resizing } from './resizing.ts';

/** What takes the place of the precedent's own coins and used-up objects, by the index of the input. */
export interface StandIns {
  replaced: Map<number, Argument>;
  dropped: Set<number>;
  /** Coins made for the transaction that it only borrows, and so has to give back. */
  leftovers: { coin: string; value: Argument }[];
}

export function findStandIns(job: Job, holdings: Holdings, resizing: Resizing, draft: Draft): StandIns {
  const brought = broughtObjects(job);
  const coins = brought.filter(({ coin }) => coin);
  const standIns: StandIns = { replaced: new Map(), dropped: topUpsAmong(coins, job.program), leftovers: [] };

  const used = coins.filter(({ input }) => !standIns.dropped.has(input));
  for (const [coin = SUI, group] of Map.groupBy(used, (each) => each.coin)) {
    const purse = new Purse(coin, holdings);
    const amount = resizing.amountOf(coin);
    const isKept = group.every(({ kept }) => kept);
    if (!isKept && group.length > 1)
      throw unrepeatable('spent several whole coins, whose sizes are not on record');
    // A coin that the precedent used up is cut to size. Otherwise the calls take what they need from it.
    const own = isKept || (amount === 0n && coin !== SUI) ? purse.open(draft, amount) : undefined;
    const value = own ?? purse.take(draft, amount);
    if (!own && isKept && !group.some((each) => isHandedOver(job, each)))
      standIns.leftovers.push({ coin, value });
    for (const { input } of group) standIns.replaced.set(input, value);
  }

  const taken = new Set(
    brought.filter(({ kept }) => kept).map(({ input }) => job.program.inputs[input]?.objectId),
  );
  for (const { input, type = '' } of brought.filter(({ coin, kept }) => !coin && !kept)) {
    const next = holdings.objects.get(type)?.find(({ id }) => !taken.has(id));
    if (!next)
      throw new Obstacle('would-fail', `The wallet holds no ${nameOfType(type).name} for this to use.`);
    taken.add(next.id);
    standIns.replaced.set(input, draft.object(next.id));
  }
  return standIns;
}

function isHandedOver({ program }: Job, { input }: Brought): boolean {
  return program.commands.some(
    (command) =>
      (command.transferObjects ||
        command.makeMoveVector ||
        command.moveCall?.function === 'public_transfer') &&
      argumentsOf(command).some((argument) => argument.input === input),
  );
}
