import { createSecretKey } from 'node:crypto';
import { toBase58 } from '@mysten/sui/utils';
import type { Action, Category } from './action.ts';
import type { Activity, Decision, Footprint } from './activity.ts';
import { sha256 } from './json.ts';
import { writeLesson } from './lesson.ts';
import type { Memory, Timing } from './memory.ts';
import { NO_PREDICTION, type Prediction } from './prediction.ts';
import { HOUR, SUI } from './primitives.ts';
import { openSeal, type SealKeys, sealPrediction } from './seal.ts';
import { signingKeyFromSeed } from './signing-key.ts';

export const TEST_KEYS: SealKeys = {
  signing: signingKeyFromSeed(Buffer.alloc(32, 1)),
  secret: createSecretKey(Buffer.alloc(32, 2)),
};
export const TEST_START = Date.UTC(2026, 8, 1);

/** A stable made-up address for a name. */
export function addressOf(name: string): string {
  return `0x${sha256(name)}`;
}

export function digestOf(name: string): string {
  return toBase58(Buffer.from(sha256(name), 'hex'));
}

export function anAction(category: Category, target: string = category): Action {
  const verb = category === 'transfer' ? 'send' : category;
  return { category, verb, target: addressOf(target), coin: SUI, intoCoin: null };
}

export function anActivity(
  action: Action,
  amount = 1_000_000_000n,
  footprint: Partial<Footprint> = {},
): Activity {
  const moved = { coin: action.coin ?? SUI, amount };
  const isTransfer = action.category === 'transfer';
  return {
    action,
    amount,
    reason: 'Made up for a test.',
    footprint: {
      spent: action.category === 'claim' ? [] : [moved],
      received: action.category === 'claim' ? [moved] : [],
      paid: isTransfer ? [{ ...moved, to: action.target }] : [],
      objectsOut: [],
      calls: isTransfer ? [] : [`${action.target}::pool::${action.verb}`],
      sharedObjects: isTransfer ? [] : [addressOf(`pool of ${action.target}`)],
      namedAddresses: [],
      gasBudget: 5_000_000n,
      inputs: { packages: [], ownedObjects: [], groups: [] },
      ...footprint,
    },
  };
}

export function aDecision(
  wallet: string,
  seq: number,
  activity: Activity,
  at = TEST_START + seq * HOUR,
): Decision {
  const previousDigest = seq === 1 ? null : digestOf(`${wallet}/${seq - 1}`);
  return {
    ...activity,
    wallet,
    seq,
    digest: digestOf(`${wallet}/${seq}`),
    previousDigest,
    checkpoint: seq,
    at,
  };
}

export function predicting(action: Action | null, confidence = 0.9): Prediction {
  if (!action) return NO_PREDICTION;
  return {
    candidates: [{ action, reasons: ['Made up for a test.'] }],
    branches: [{ withinMs: null, pick: 0, confidences: [confidence] }],
  };
}

export interface Turn {
  action: Action;
  /** By default the action itself, which makes a hit. */
  predicted?: Action | null;
  activity?: Activity;
  at?: number;
  timing?: Timing;
  byAgent?: boolean;
  predictor?: string;
  era?: number;
}

/** A sound chain of sealed and judged memories, one for each turn, after those given. */
export function memoriesOf(wallet: string, turns: readonly Turn[], after: readonly Memory[] = []): Memory[] {
  const memories = [...after];
  for (const turn of turns) {
    const { action, predicted = action, timing = 'replayed', byAgent = false, era = TEST_START } = turn;
    const previous = memories.at(-1);
    const decision = aDecision(wallet, memories.length + 1, turn.activity ?? anActivity(action), turn.at);
    const binding = {
      network: 'sandbox' as const,
      wallet,
      seq: decision.seq,
      previous: previous?.hash ?? null,
      predictor: { name: turn.predictor ?? 'test', version: '1' },
    };
    const content = { prediction: predicting(predicted), salt: `salt-${decision.seq}`, sealedAt: TEST_START };
    const seal = openSeal(sealPrediction(binding, content, TEST_KEYS), TEST_KEYS);
    memories.push(writeLesson({ decision, binding, seal, previous, era, timing, byAgent }));
  }
  return memories;
}
