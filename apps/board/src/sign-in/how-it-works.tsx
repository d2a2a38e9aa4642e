import type { ReactNode } from 'react';

const STEPS = [
  [
    'It learns your chores',
    'Shadowright reads your wallet’s history, and forecasts what you do again and again.',
  ],
  ['You hand one over', 'You fix to whom, how much, when, and until when. You can take it back at any time.'],
  [
    'Anything else asks you',
    'Each transaction of your agent is checked first. Shadowright never holds your key.',
  ],
];

export function HowItWorks(): ReactNode {
  return (
    <ol className="steps" aria-label="How it works">
      {STEPS.map(([title, text]) => (
        <li key={title}>
          <strong>{title}</strong>
          {text}
        </li>
      ))}
    </ol>
  );
}
