import type { ActionView } from '@shadowright/shared/api';
import type { ReactNode } from 'react';
import { looksLike } from '../words/address.ts';
import { Address } from './address.tsx';

interface Props {
  action: ActionView;
  expected: ActionView;
  /** What to call the two, such as "Happened" and "Predicted". */
  labels: [action: string, expected: string];
}

/** Where two actions differ in an address or a coin that the eye would take for the same, both in full. */
export function Difference({ action, expected, labels }: Props): ReactNode {
  return (['target', 'coin', 'intoCoin'] as const).map((part) => {
    const [own, other] = [action[part], expected[part]];
    if (!own || !other || own === other) return null;
    if (action.text !== expected.text && !looksLike(own, other)) return null;
    const what = part !== 'target' ? 'coin' : action.category === 'transfer' ? 'recipient' : 'address';
    return (
      <div key={part} className="callout difference bad">
        <strong>The {what} only looks the same</strong>
        <span>{labels[0]}</span>
        <Address unlike={other}>{own}</Address>
        <span>{labels[1]}</span>
        <Address unlike={own}>{other}</Address>
      </div>
    );
  });
}
