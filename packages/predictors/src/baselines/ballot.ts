import type { Action } from '@shadowright/core';
import { cite } from '../to-prediction.ts';

const CITED = 3;

/** Weighted votes for actions, in one or more branches. */
export class Ballot {
  readonly actions: Action[] = [];
  readonly #votes: number[][];
  readonly #voters: number[][] = [];

  constructor(branches: number) {
    this.#votes = Array.from({ length: branches }, () => []);
  }

  /** Adds a weight in each branch. `seq` names the memory that votes, where one does. */
  vote(action: Action, weights: readonly number[], seq?: number): void {
    let index = this.actions.indexOf(action);
    if (index < 0) {
      index = this.actions.push(action) - 1;
      this.#voters.push([]);
    }
    this.#votes.forEach((votes, branch) => {
      votes[index] = (votes[index] ?? 0) + (weights[branch] ?? 0);
    });
    if (seq !== undefined) this.#voters[index]?.push(seq);
  }

  /** Each action's share of all positive votes, which count as at least 1. */
  shares(branch: number): number[] {
    const votes = this.#votes[branch] ?? [];
    const total = votes.reduce((sum, vote) => sum + Math.max(0, vote), 0);
    return votes.map((vote) => vote / Math.max(1, total));
  }

  reasons(index: number): string[] {
    const voters = this.#voters[index] ?? [];
    const more = voters.length > CITED ? ` and ${voters.length - CITED} more` : '';
    return voters.length > 0 ? [`Voted for by ${cite(voters.slice(0, CITED))}${more}.`] : [];
  }
}
