import { type Action, describeAction, type NameOf } from './action.ts';
import type { Decision } from './activity.ts';
import { IntegrityError } from './errors.ts';
import { type Memory, type Timing, writeMemory } from './memory.ts';
import type { Binding, OpenedSeal } from './seal.ts';
import { describeDuration, shortId } from './text.ts';
import { type Verdict, verdictOn } from './verdict.ts';

/** What a memory needs of the one before it. */
export type Predecessor = Pick<Memory, 'seq' | 'hash' | 'digest' | 'at' | 'action'>;

/** Everything that goes into one memory. */
export interface LessonFacts {
  decision: Decision;
  binding: Binding;
  seal: OpenedSeal;
  previous: Predecessor | undefined;
  era: number;
  timing: Timing;
  byAgent: boolean;
  refused?: Memory['refused'];
}

/** The words that every memory uses for its context, so that a recall can ask in them. */
export function afterAction(action: Action, nameOf?: NameOf): string {
  return `After a ${action.category} decision to ${describeAction(action, nameOf)}`;
}

/** Compares an opened seal with the decision, and writes the memory. */
export function writeLesson(facts: LessonFacts, nameOf?: NameOf): Memory {
  const { decision, binding, seal, previous, era, timing, byAgent, refused } = facts;
  if (binding.wallet !== decision.wallet || binding.seq !== decision.seq) {
    throw new IntegrityError(`Seal ${binding.seq} was not made for decision ${decision.seq} of this wallet.`);
  }
  if (binding.previous !== (previous?.hash ?? null)) {
    throw new IntegrityError(`Seal ${binding.seq} was made after another history.`);
  }
  if (decision.previousDigest !== (previous?.digest ?? null)) {
    throw new IntegrityError(`Decision ${decision.seq} does not follow the transaction judged before it.`);
  }
  const waitedMs = previous ? Math.max(0, decision.at - previous.at) : 0;
  const verdict = verdictOn(seal.prediction, decision.action, waitedMs);
  const { wallet, seq, digest, previousDigest, checkpoint, at, action, amount, reason, footprint } = decision;
  return writeMemory(paragraphsOf(facts, verdict, waitedMs, inAscii(nameOf)), {
    network: binding.network,
    wallet,
    seq,
    digest,
    previous: binding.previous,
    previousDigest,
    era,
    checkpoint,
    at,
    waitedMs,
    timing,
    byAgent,
    ...(refused && { refused }),
    hit: verdict.hit,
    action,
    amount,
    reason,
    footprint,
    ...(decision.allowance && { allowance: decision.allowance }),
    predictor: binding.predictor,
    seal,
  });
}

/** One character beyond Latin-1 doubles a text in V8's memory, and slows each service that parses or hashes it. */
function inAscii(nameOf: NameOf | undefined): NameOf {
  return (id) => nameOf?.(id) ?? (id.includes('::') ? undefined : shortId(id, '...'));
}

function paragraphsOf(
  facts: LessonFacts,
  { call, hit }: Verdict,
  waitedMs: number,
  nameOf?: NameOf,
): string[] {
  const { decision, previous, seal, byAgent } = facts;
  const truth = describeAction(decision.action, nameOf);
  const context = previous
    ? `${afterAction(previous.action, nameOf)}, ${describeDuration(waitedMs)} passed.`
    : 'This is the first decision that I saw.';
  const predicted = call
    ? `I predicted ${describeAction(call.action, nameOf)}, ${Math.round(call.confidence * 100)}% sure.`
    : 'I had nothing to predict from.';
  return [
    `Context: ${context}`,
    `Prediction: ${predicted}${seal.prediction.note ? ` ${seal.prediction.note}` : ''}`,
    `Truth: The ${doerOf(facts)} chose to ${truth}.`,
    `Verdict: ${byAgent ? 'No evidence' : hit ? 'Hit' : 'Miss'}.`,
    `Lesson: ${byAgent ? "The agent's own act teaches nothing about the owner." : lessonFrom(decision.action, call?.action, hit, truth)}`,
  ];
}

function doerOf({ decision, byAgent, refused }: LessonFacts): string {
  if (!byAgent) return 'owner';
  if (decision.allowance) return refused ? 'spender, without a grant,' : 'agent, through an allowance,';
  return refused ? 'wallet, after a refusal,' : 'agent, under a grant,';
}

function lessonFrom(action: Action, predicted: Action | undefined, hit: boolean, truth: string): string {
  if (hit) return `Here, keep expecting the owner to ${truth}.`;
  if (!predicted) return `The owner may ${truth}.`;
  if (predicted.category !== action.category) {
    return `Here the owner turned to ${action.category}, not ${predicted.category}: expect to ${truth}.`;
  }
  const mistaken =
    predicted.target !== action.target ? 'target' : predicted.verb !== action.verb ? 'verb' : 'coin';
  return `The category was right and the ${mistaken} was not: here, expect the owner to ${truth}.`;
}
