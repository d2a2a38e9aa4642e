import type { ReactNode } from 'react';

const STEPS = [
  [
    'It predicts',
    'Before each of your decisions, Shadowright seals a guess that it cannot change afterwards.',
  ],
  [
    'It is judged',
    'The chain shows what you did. A hit must match the whole action, down to the recipient and coin.',
  ],
  [
    'It earns a licence',
    'A run of hits licenses one kind of action, and one miss revokes it. It never holds your key.',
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
