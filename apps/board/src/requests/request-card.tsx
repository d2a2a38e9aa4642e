import './requests.css';
import type { RequestView } from '@shadowright/shared/api';
import { Check, Hand, PenLine, ShieldQuestion } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import { prepared, signAndSubmit } from '../signing/sign.tsx';
import { rememberedIn, useStore } from '../store.ts';
import { Badge } from '../ui/badge.tsx';
import { Ago } from '../ui/text.tsx';
import { ActionText } from '../wallet/action-text.tsx';
import { ActButton, OrderButton } from '../wallet/buttons.tsx';
import { useWallet } from '../wallet/context.ts';
import { dayAndTime } from '../words/format.ts';
import { Effects, Unusual } from './effects.tsx';

/** The latest requests that were signed here. One stays pending until it is seen on chain, and must not be paid twice. */
const signed = rememberedIn(localStorage, 'signed-requests');
const REMEMBERED = 20;

/** A supervised chore's round, with nothing else against it. */
function isUsualRound({ reasons }: RequestView): boolean {
  return reasons.every(({ code }) => code === 'supervised');
}

export function RequestCard({ request }: { request: RequestView }): ReactNode {
  const { kind, action, spent, askedAt, expiresAt } = request;
  const heading = useId();
  const landed = kind === 'was-this-you';
  const label = landed
    ? 'Was this you?'
    : isUsualRound(request)
      ? 'A chore waits for you'
      : 'Your agent asks';
  return (
    <article className="panel request" aria-labelledby={heading}>
      <header>
        <Badge tone={landed ? 'bad' : 'warn'} icon={landed ? ShieldQuestion : Hand} label={label} />
        <span className="small">
          <Ago at={askedAt} />
          {!landed && ` · open until ${dayAndTime(expiresAt)}`}
        </span>
      </header>
      <div className="body">
        <h3 id={heading}>
          <ActionText action={action} amounts={spent} />
        </h3>
        {landed && (
          <p>
            Shadowright did not allow this, and it was signed with your wallet’s key all the same. If that was
            not you, whoever holds the key ignores your limits, and only moving your funds stops them.
          </p>
        )}
        <div className="halves">
          <Effects request={request} />
          <Unusual request={request} />
        </div>
        <div className="buttons">{landed ? <Confirmation {...request} /> : <Answers {...request} />}</div>
      </div>
    </article>
  );
}

/** Only a chore's round invites a yes. Anything else is here because it is unusual. */
function Answers(request: RequestView): ReactNode {
  const { id } = request;
  const { address, path } = useWallet();
  const route = `/requests/${id}`;
  const mark = `${address}.${id}`;
  const marks = useStore(signed)?.split(' ') ?? [];
  const sign = async (): Promise<void> => {
    await signAndSubmit(address, prepared(`${path}${route}/transaction`));
    signed.set([...marks, mark].slice(-REMEMBERED).join(' '));
  };
  if (marks.includes(mark)) {
    return (
      <p role="status">You have signed this. It leaves the list once Shadowright has seen it on chain.</p>
    );
  }
  return (
    <>
      <OrderButton
        route={`${route}/approve`}
        variant={isUsualRound(request) ? 'primary' : undefined}
        icon={Check}
        done="Allowed, this once."
      >
        Allow once
      </OrderButton>
      <ActButton perform={sign} icon={PenLine} done="Signed and sent.">
        Sign it myself
      </ActButton>
      <OrderButton route={`${route}/decline`} variant="danger" done="Declined.">
        Decline
      </OrderButton>
    </>
  );
}

function Confirmation({ id }: RequestView): ReactNode {
  return (
    <>
      <OrderButton route={`/requests/${id}/approve`} done="It counts as your own decision.">
        Yes, that was me
      </OrderButton>
      <OrderButton route={`/requests/${id}/decline`} variant="danger" done="It does not count as yours.">
        No, it was not
      </OrderButton>
    </>
  );
}
