import type { ActionView, AmountView } from '@shadowright/shared/api';
import type { ReactNode } from 'react';
import { useMasked } from '../preferences.ts';
import { Address } from '../ui/address.tsx';
import { Text } from '../ui/text.tsx';
import { hasUnnamedTarget, phraseOf } from '../words/action.ts';
import { capitalised } from '../words/format.ts';
import { useWallet } from './context.ts';

/** Puts actions into words with the owner's names for recipients, unless addresses are masked. */
export function usePhrase(): (action: ActionView, amounts?: readonly AmountView[], bound?: string) => string {
  const { names } = useWallet();
  const masked = useMasked();
  return (action, amounts, bound) =>
    phraseOf(action, { name: masked ? undefined : names[action.target], amounts, bound });
}

export function ActionText({ action, amounts }: { action: ActionView; amounts?: AmountView[] }): ReactNode {
  return <Text>{capitalised(usePhrase()(action, amounts))}</Text>;
}

/** The whole address of a recipient, or of a validator or contract that has no name. */
export function TargetAddress({ action }: { action: ActionView }): ReactNode {
  return (action.category === 'transfer' || hasUnnamedTarget(action)) && <Address>{action.target}</Address>;
}

export function NamedAddress({ address }: { address: string }): ReactNode {
  const { names, recipients } = useWallet();
  const name = useMasked() ? undefined : names[address];
  return (
    <>
      <Text>
        {name ??
          (recipients.includes(address)
            ? 'Someone you have paid before'
            : 'Someone you have not paid lately')}
      </Text>
      <Address>{address}</Address>
    </>
  );
}
