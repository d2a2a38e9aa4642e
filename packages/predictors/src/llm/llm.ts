import {
  type Action,
  type Experience,
  HOUR,
  type Learner,
  NO_PREDICTION,
  type Prediction,
  type Predictor,
  plainText,
  plural,
  type Recall,
} from '@shadowright/core';
import { recallTwice } from '../recall.ts';
import { RecentDecisions } from '../recent-decisions.ts';
import { cite, roundChance } from '../to-prediction.ts';
import { Model } from './model.ts';
import { type Question, questionFrom } from './question.ts';
import type { LlmSettings } from './settings.ts';
import { TrackRecord } from './track-record.ts';

export const LLM_NAME = 'llm-v1';

/** A language model chooses among the owner's earlier actions. Whenever it fails to, `fallback` predicts. */
export function llmPredictor(settings: LlmSettings, fallback: Predictor): Predictor {
  const model = new Model(settings);
  const signature = `The language model ${plainText(settings.LLM_MODEL)} chose this.`;
  return { name: LLM_NAME, version: '1', newLearner: () => new LlmLearner(model, signature, fallback) };
}

class LlmLearner implements Learner {
  readonly #recent = new RecentDecisions();
  readonly #record = new TrackRecord();
  readonly #model: Model;
  /** The note on the model's own predictions. A fallback's calls, or another model's, are not on its record. */
  readonly #signature: string;
  readonly #fallback: Learner;
  /** How the note on the fallback's predictions ends. */
  readonly #steppedIn: string;

  constructor(model: Model, signature: string, fallback: Predictor) {
    this.#model = model;
    this.#signature = signature;
    this.#fallback = fallback.newLearner();
    this.#steppedIn = `so ${fallback.name} stepped in.`;
  }

  /** Each of the two answers for its own calls, and the note tells whose one was. */
  learn({ predictor: _, ...experience }: Experience): void {
    const { call, hit, note, byAgent } = experience;
    this.#recent.add(experience);
    this.#fallback.learn(note?.endsWith(this.#steppedIn) ? experience : { ...experience, call: null });
    if (call && !byAgent && note === this.#signature) this.#record.add(call.action, hit);
  }

  async predict(recall?: Recall): Promise<Prediction> {
    const { last, decisions } = this.#recent;
    if (!last || decisions.length === 0) return NO_PREDICTION;
    const recalled = recall ? await recallTwice(recall, last.action) : [];
    const question = questionFrom(this.#recent, last.action, recalled);
    const answer = await this.#model.ask(question);
    if ('failure' in answer) {
      const note = `The language model ${answer.failure}, ${this.#steppedIn}`;
      return { ...(await this.#fallback.predict()), note };
    }
    const picks = [answer.soon, answer.later].map((option) => question.options[option] as Action);
    const actions = [...new Set(picks)];
    return {
      candidates: actions.map((action) => ({ action, reasons: this.#reasonsFor(action, question) })),
      branches: picks.map((pick, branch) => ({
        withinMs: branch === 0 ? HOUR : null,
        pick: actions.indexOf(pick),
        confidences: actions.map((action) =>
          action === pick ? roundChance(this.#record.of(pick).confidence) : 0,
        ),
      })),
      note: this.#signature,
      ...(recalled.length > 0 && { recalled }),
    };
  }

  #reasonsFor(action: Action, { lessons }: Question): string[] {
    const seqs = lessons.filter((lesson) => lesson.action === action).map(({ seq }) => seq);
    const { hits, calls } = this.#record.of(action);
    return [
      `The owner did this in ${cite(seqs.slice(-3).reverse())}.`,
      calls === 0
        ? 'The model has no record of calling it.'
        : `The model was right in ${hits} of its last ${plural(calls, 'call')} of it.`,
    ];
  }
}
