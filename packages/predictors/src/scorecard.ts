import {
  afterCall,
  CATEGORIES,
  type Category,
  categoriesAtStake,
  DEFAULT_POLICY,
  perCategory,
  UNPROVEN,
  type Verdict,
} from '@shadowright/core';
import type { Step } from './sequence.ts';

/** The last decision of each stretch of the learning curve. */
const STRETCHES = [10, 25, 50, 100, 250, Number.POSITIVE_INFINITY];
const BINS = 10;
const SURE_PRECISION = 0.9;

export interface Count {
  decisions: number;
  hits: number;
}

export interface Acts {
  right: number;
  wrong: number;
}

export interface Score extends Count {
  wallets: number;
  /** The mean over wallets, so that a long history counts no more than a short one. */
  accuracy: number;
  /** Calls that were licensed and confident enough to act on. */
  acts: Acts;
  /** Calls that were licensed, whatever their confidence. */
  licensedCalls: Acts;
  /** The share of all decisions called right at the lowest confidence that keeps 90% precision. */
  sureAt90: number;
  calibrationError: number;
  categories: ({ category: Category } & Count)[];
  curve: ({ from: number; to: number | null } & Count)[];
  calibration: ({ from: number; to: number; confidence: number } & Count)[];
}

/** Adds up one predictor's verdicts over many wallets, under the default licence rules. */
export class Scorecard {
  #wallets = 0;
  #accuracies = 0;
  readonly #acts = { right: 0, wrong: 0 };
  readonly #licensedCalls = { right: 0, wrong: 0 };
  readonly #categories = perCategory(noCount);
  readonly #curve = STRETCHES.map(noCount);
  readonly #byConfidence = new Map<number, Count>();

  /** Takes one wallet's steps, and the verdict on each. */
  add(steps: readonly Step[], verdicts: readonly Verdict[]): void {
    if (steps.length === 0) return;
    this.#wallets += 1;
    this.#accuracies += verdicts.filter(({ hit }) => hit).length / steps.length;
    const { rules } = DEFAULT_POLICY;
    const standings = perCategory(() => UNPROVEN);
    verdicts.forEach(({ call, hit }, index) => {
      const { action, at } = steps[index] as Step;
      const confidence = call?.confidence ?? 0;
      if (call && standings[call.action.category].state === 'licensed') {
        const outcome = hit ? 'right' : 'wrong';
        this.#licensedCalls[outcome] += 1;
        if (confidence >= rules[call.action.category].confidence) this.#acts[outcome] += 1;
      }
      for (const category of categoriesAtStake(action, call?.action)) {
        standings[category] = afterCall(standings[category], rules[category], hit, at);
      }
      const alike = this.#byConfidence.get(confidence) ?? noCount();
      this.#byConfidence.set(confidence, alike);
      const stretch = this.#curve[STRETCHES.findIndex((last) => index < last)] as Count;
      for (const count of [alike, stretch, this.#categories[action.category]]) {
        count.decisions += 1;
        count.hits += Number(hit);
      }
    });
  }

  score(): Score {
    const total = noCount();
    const bins = Array.from({ length: BINS }, () => ({ ...noCount(), expected: 0 }));
    let sureHits = 0;
    for (const [confidence, { decisions, hits }] of [...this.#byConfidence].sort(([a], [b]) => b - a)) {
      const bin = bins[Math.min(BINS - 1, Math.floor(confidence * BINS))] as (typeof bins)[number];
      bin.expected += confidence * decisions;
      for (const count of [bin, total]) {
        count.decisions += decisions;
        count.hits += hits;
      }
      if (total.hits >= SURE_PRECISION * total.decisions) sureHits = total.hits;
    }
    const all = Math.max(1, total.decisions);
    return {
      wallets: this.#wallets,
      ...total,
      accuracy: this.#accuracies / Math.max(1, this.#wallets),
      acts: { ...this.#acts },
      licensedCalls: { ...this.#licensedCalls },
      sureAt90: sureHits / all,
      calibrationError: bins.reduce((sum, { expected, hits }) => sum + Math.abs(expected - hits), 0) / all,
      categories: CATEGORIES.map((category) => ({ category, ...this.#categories[category] })),
      curve: this.#curve.map((count, index) => ({
        from: (STRETCHES[index - 1] ?? 0) + 1,
        to: index < STRETCHES.length - 1 ? (STRETCHES[index] ?? null) : null,
        ...count,
      })),
      calibration: bins.map(({ expected, ...count }, index) => ({
        from: index / BINS,
        to: (index + 1) / BINS,
        confidence: expected / Math.max(1, count.decisions),
        ...count,
      })),
    };
  }
}

function noCount(): Count {
  return { decisions: 0, hits: 0 };
}
