import type { SpenderView } from '@shadowright/shared/api';
import type { ReactNode } from 'react';
import { Choice, Field, VERBATIM } from '../ui/form.tsx';
import { Text } from '../ui/text.tsx';
import { readAddress } from '../words/address.ts';

interface Props {
  spenders: SpenderView[];
  /** Why an allowance cannot carry this chore. */
  whyNot: string | null;
  /** The spender's address as typed, or null for the wallet's own key. */
  value: string | null;
  onChange(value: string | null): void;
}

export function SpenderChoice({ spenders, whyNot, value, onChange }: Props): ReactNode {
  if (whyNot) {
    return (
      <div className="callout plain">
        <strong>This chore needs your wallet’s own key</strong>
        <Text>{whyNot}</Text>
      </div>
    );
  }
  const isTyped = value !== null && !spenders.some(({ address }) => address === value);
  const radio = (label: string, checked: boolean, choice: string | null) =>
    ({ type: 'radio', name: 'spender', label, checked, onChange: () => onChange(choice) }) as const;
  return (
    <fieldset>
      <legend>Who pays it</legend>
      {spenders.map(({ address, name }) => (
        <Choice key={address} {...radio(`${name}, with its own key`, value === address, address)}>
          You sign one allowance, and Sui itself limits what it can take.
        </Choice>
      ))}
      <Choice {...radio(`${spenders.length > 0 ? 'Another' : 'An'} agent with its own key`, isTyped, '')} />
      {isTyped && (
        <Field
          label="The agent’s address"
          className="maskable"
          {...VERBATIM}
          hint="You sign one allowance for it, and Sui itself limits what it can take."
          fault={value ? readAddress(value).fault : undefined}
          value={value}
          onChange={onChange}
        />
      )}
      <Choice {...radio('An agent that holds my wallet’s key', value === null, null)}>
        Only Shadowright’s check limits it.
      </Choice>
    </fieldset>
  );
}
