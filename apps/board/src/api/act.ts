import { useMutation } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import { announce } from '../news.ts';
import { Store, useStore } from '../store.ts';
import { useIsDown } from './queries.ts';
import { NoAnswerError } from './request.ts';

/** Longer than a double tap. */
const SETTLE_MS = 500;
/** Long enough to read, should Shadowright be back at once. */
const FAILURE_SHOWN_MS = 3000;

/** After an act, another button may appear under the finger, so a second tap is ignored for a moment. */
const settling = new Store(false);

export interface Act<Input = void, Answer = unknown> {
  run(input: Input, then?: (answer: Answer) => void): void;
  pending: boolean;
  /** True while a button that starts it should ignore presses. */
  busy: boolean;
  answer: Answer | undefined;
  error: Error | null;
  reset(): void;
}

export function describeFailure({ message }: Error): string {
  return `That did not happen. ${message}`;
}

/** Something that the user asks for. A failure stays on screen for as long as its cause does. */
export function useAct<Input = void, Answer = unknown>(
  perform: (input: Input) => Promise<Answer>,
): Act<Input, Answer> {
  const onScreen = useRef(true);
  useEffect(() => {
    onScreen.current = true;
    return () => {
      onScreen.current = false;
    };
  }, []);
  const { mutate, isPending, data, error, reset } = useMutation({
    mutationFn: perform,
    onError: (failure) => onScreen.current || announce(describeFailure(failure)),
  });
  const busy = useStore(settling) || isPending;
  const outlived = !useIsDown() && error instanceof NoAnswerError;
  useEffect(() => {
    if (!outlived) return;
    const timer = setTimeout(reset, FAILURE_SHOWN_MS);
    return () => clearTimeout(timer);
  }, [outlived, reset]);

  const run: Act<Input, Answer>['run'] = (input, then) => {
    if (isPending) return;
    settling.set(true);
    setTimeout(() => settling.set(false), SETTLE_MS);
    mutate(input, { onSuccess: (answer) => then?.(answer) });
  };
  return { run, pending: isPending, busy, answer: data, error, reset };
}
