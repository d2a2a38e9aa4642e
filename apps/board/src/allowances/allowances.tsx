import type { AllowanceList, AllowanceOffer, AllowanceView } from '@shadowright/shared/api';
import { Ban, Link2, PenLine, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Live, useLive } from '../api/queries.ts';
import { ChoreSentence, useChores } from '../chores/chore-sentence.tsx';
import { walletLink } from '../route.ts';
import { Address } from '../ui/address.tsx';
import { Badge, type BadgeProps } from '../ui/badge.tsx';
import { Panel } from '../ui/layout.tsx';
import { Text } from '../ui/text.tsx';
import { ActButton } from '../wallet/buttons.tsx';
import { useWallet } from '../wallet/context.ts';
import { capitalised, date } from '../words/format.ts';
import { signAllowanceChange } from './sign-change.ts';

const STATES: Record<AllowanceView['state'], BadgeProps> = {
  unsigned: { tone: 'warn', label: 'Allowance to sign', icon: PenLine },
  live: { tone: 'good', label: 'Allowance on Sui', icon: Link2 },
  unwanted: { tone: 'bad', label: 'Allowance to revoke', icon: TriangleAlert },
};

export function useAllowances(): Live<AllowanceList> {
  return useLive(`${useWallet().path}/allowances`);
}

export function needsOwner({ state, warnings }: AllowanceView): boolean {
  return state !== 'live' || warnings.length > 0;
}

export function LiveAllowances({ allowances }: { allowances: AllowanceView[] }): ReactNode {
  return (
    allowances.length > 0 && (
      <Panel title="What Sui lets it take">
        <ul className="ruled">
          {allowances.map((allowance) => (
            <li key={allowance.id}>
              <Allowance allowance={allowance} alone />
            </li>
          ))}
        </ul>
      </Panel>
    )
  );
}

/** With `alone` it is shown outside its chore's card, and names the chore. */
export function Allowance({ allowance, alone }: { allowance: AllowanceView; alone?: boolean }): ReactNode {
  const { id, chore, state, spent, lifetimeCap, warnings } = allowance;
  const wallet = useWallet();
  const itsChore = useChores().data?.chores.find((candidate) => candidate.id === chore);
  const change = (how: string) => () => signAllowanceChange(wallet, `/allowances/${id}/${how}`);
  return (
    <section className="allowance" aria-label={STATES[state].label}>
      <Badge {...STATES[state]} />
      {alone && itsChore && (
        <h3>
          <ChoreSentence {...itsChore} />
        </h3>
      )}
      {state === 'unsigned' && <p>The hand-over counts once you have signed this allowance.</p>}
      {warnings.map(({ code, message }) => (
        <p key={code} className={`callout ${state === 'unwanted' ? 'bad' : 'warn'}`}>
          <Text>{capitalised(message)}</Text>
        </p>
      ))}
      <Limits {...allowance} />
      {id && (
        <label className="small">
          <Text>{`${spent.text} taken so far`}</Text>
          <progress value={spent.amount} max={lifetimeCap.amount} />
        </label>
      )}
      <div className="buttons">
        {warnings.some(({ code }) => code === 'low-balance') && (
          <ActButton variant="primary" icon={PenLine} perform={change('top-up')} done="Topped up.">
            Top up
          </ActButton>
        )}
        {id ? (
          <ActButton
            variant={state === 'unwanted' ? 'primary' : 'danger'}
            icon={Ban}
            perform={change('revoke')}
            done="Revoked. Sui lets the agent take nothing more."
          >
            Revoke the allowance
          </ActButton>
        ) : (
          <a className="button primary" href={walletLink(wallet.address, 'chores', { allowance: chore })}>
            Read and sign
          </a>
        )}
      </div>
    </section>
  );
}

export function Limits(limits: Omit<AllowanceOffer, 'transaction' | 'topUp'>): ReactNode {
  const { spender, lifetimeCap, expiresAt, enforcement } = limits;
  const name = useAllowances().data?.spenders.find(({ address }) => address === spender)?.name;
  return (
    <>
      <dl className="terms">
        <dt>Who</dt>
        <dd>
          {name && <Text>{name}</Text>}
          <Address>{spender}</Address>
        </dd>
        <dt>Worst case</dt>
        <dd>
          <Text>{`${lifetimeCap.text} in all, until ${date(expiresAt)}`}</Text>
        </dd>
      </dl>
      <p className="callout info">
        <Text>{enforcement}</Text>
      </p>
    </>
  );
}
