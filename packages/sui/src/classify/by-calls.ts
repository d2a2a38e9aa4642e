import { FRAMEWORK, nameOfType } from '../move-types.ts';
import type { Intent } from '../protocols/intents.ts';
import { intentOfEvent } from '../protocols/vocabulary.ts';
import type { Evidence, Step } from './evidence.ts';
import { type Finding, found, outerStep, type Rule } from './finding.ts';

/** The call with the earliest of these intents. A listed protocol's comes before a helper's or the framework's. */
export function byCall(...intents: Intent[]): Rule {
  return ({ steps }) => {
    for (const intent of intents) {
      const matching = steps.filter((step) => step.intent === intent);
      const step =
        matching.find(({ protocol, target }) => protocol && target !== FRAMEWORK) ??
        matching.find(({ target }) => target !== FRAMEWORK) ??
        matching[0];
      if (step) return found(intent, step);
    }
    return undefined;
  };
}

/** For calls whose names say nothing. The target is still the package called, whoever defined the event. */
export function byEvent(...intents: Intent[]): Rule {
  return ({ steps, events }) => {
    const step = outerStep(steps);
    for (const intent of intents) {
      const event = events.find(({ type }) => intentOfEvent(type) === intent);
      if (event && step) return found(intent, step, `, which emits ${nameOfType(event.type).name}`);
    }
    return undefined;
  };
}

/** A swap, at whoever chose the route: a listed aggregator, else the called package that reports last. */
export function bySwap({ steps, events }: Evidence): Finding | undefined {
  const report = events.findLast(({ type }) => intentOfEvent(type) === 'swap');
  const swaps = steps.filter(({ intent }) => intent === 'swap');
  const step =
    swaps.findLast(({ protocol }) => protocol?.aggregator) ??
    (report && reporterOf(report.type, steps)) ??
    swaps.at(-1) ??
    (report && outerStep(steps));
  if (!step) return undefined;
  const named = swaps.find(({ target }) => target === step.target);
  return named || !report
    ? found('swap', named ?? step)
    : found('swap', step, `, which emits ${nameOfType(report.type).name}`);
}

function reporterOf(eventType: string, steps: Step[]): Step | undefined {
  const event = nameOfType(eventType);
  return (
    steps.findLast(({ target }) => target === event.package) ??
    steps.findLast(({ call, intent }) => call.module === event.module && intent === null)
  );
}
