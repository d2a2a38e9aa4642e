import { type Action, afterAction, type Recall } from '@shadowright/core';

/** The memories most like the present, and the latest of those like it. A recall that fails finds none. */
export async function recallTwice(recall: Recall, last: Action): Promise<number[]> {
  const query = afterAction(last);
  const answers = await Promise.allSettled([recall(query, 'relevance'), recall(query, 'recent')]);
  return [...new Set(answers.flatMap((answer) => (answer.status === 'fulfilled' ? answer.value : [])))];
}
