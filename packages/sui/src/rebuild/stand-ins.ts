import { SUI } from '@shadowright/core';
import { movesFunds } from '../classify/plumbing.ts';
import { nameOfType } from '../move-types.ts';
import { type Argument, argumentsOf, type Command } from '../read/program.ts';
import { type Brought, broughtObjects, topUpsAmong } from './brought.ts';
import { type Holdings, type Job, RebuildError, unrepeatable } from './builder.ts';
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
  const dropped = topUpsAmong(coins, job.program);
  const standIns: StandIns = {
    replaced: replaceUsedUp(job, brought, holdings, draft),
    dropped,
    leftovers: [],
  };

  const used = coins.filter(({ input }) => !dropped.has(input));
  for (const [coin = SUI, group] of Map.groupBy(used, (each) => each.coin)) {
    const purse = new Purse(coin, holdings);
    const amount = resizing.amountFrom(purse);
    const isKept = group.every(({ kept }) => kept);
    if (!isKept && group.length > 1)
      throw unrepeatable('spent several whole coins, whose sizes are not on record');
    const isTaken =
      !isKept || group.some((each) => usesOf(job, each).some((use) => takesCoin(job, use, coin)));
    // A coin that is used up is split off at the right size. So is SUI that a command takes, as no call may take the gas coin.
    const isCut = coin === SUI ? isTaken : !isKept && amount > 0n;
    const own = isCut ? undefined : purse.open(draft, amount);
    const value = own ?? purse.take(draft, amount);
    if (!own && !isTaken) standIns.leftovers.push({ coin, value });
    for (const { input } of group) standIns.replaced.set(input, value);
  }
  return standIns;
}

/** Another object of the same type for each one, other than a coin, that is gone. */
function replaceUsedUp(
  { program }: Job,
  brought: Brought[],
  holdings: Holdings,
  draft: Draft,
): Map<number, Argument> {
  const replaced = new Map<number, Argument>();
  const taken = new Set(
    brought.filter(({ kept }) => kept).map(({ input }) => program.inputs[input]?.objectId),
  );
  for (const { input, type = '' } of brought.filter(({ coin, kept }) => !coin && !kept)) {
    const next = holdings.objects.get(type)?.find(({ id }) => !taken.has(id));
    if (!next)
      throw new RebuildError('would-fail', `The wallet holds no ${nameOfType(type).name} for this to use.`);
    taken.add(next.id);
    replaced.set(input, draft.object(next.id));
  }
  return replaced;
}

function usesOf({ program }: Job, { input }: Brought): Command[] {
  return program.commands.filter((command) =>
    argumentsOf(command).some((argument) => argument.input === input),
  );
}

/**
 * Whether a command takes a coin rather than borrows it. Effects do not say which a call did. A call can borrow the
 * gas coin but not take it, so where the owner gave it another SUI coin, it is assumed to take that one.
 */
function takesCoin(
  { precedent, wallet }: Job,
  { moveCall, transferObjects, makeMoveVector }: Command,
  coin: string,
): boolean {
  if (!moveCall) return Boolean(transferObjects ?? makeMoveVector);
  if (movesFunds(moveCall)) return moveCall.function === 'public_transfer' || moveCall.function === 'keep';
  return coin === SUI && precedent.gasOwner === wallet;
}
