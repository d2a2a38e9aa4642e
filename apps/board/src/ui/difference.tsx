import type { Action } from '@shadowright/core';
import type { ReactNode } from 'react';
import { shortened } from '../words/format.ts';
import { Address } from './address.tsx';

interface Props {
  action: Action;
  expected: Action;
  /** What to call the two, such as "Happened" and "Predicted". */
  labels: [action: string, expected: string];
}

/** Where two actions of one kind differ only in an address or a coin, both in full, one above the other. */
export function Difference({ action, expected, labels }: Props): ReactNode {
  if (action.category !== expected.category) return null;
  return (['target', 'coin'] as const).map((part) => {
    const [own, other] = [action[part], expected[part]];
    if (own === other || !own?.startsWith('0x') || !other?.startsWith('0x')) return null;
    const what = part === 'coin' ? 'coin' : action.category === 'transfer' ? 'recipient' : 'address';
    const isLookAlike =
      part === 'coin'
        ? own.split('::').at(-1) === other.split('::').at(-1)
        : shortened(own) === shortened(other);
    return (
      <div key={part} className={`callout difference ${isLookAlike ? 'bad' : 'warn'}`}>
        <strong>
          The {what} is not the same{isLookAlike && ', though it looks it'}
        </strong>
        <span>{labels[0]}</span>
        <Address unlike={other}>{own}</Address>
        <span>{labels[1]}</span>
        <Address unlike={own}>{other}</Address>
      </div>
    );
  });
}
