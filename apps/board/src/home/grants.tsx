import type { Overview, RequestView } from '@shadowright/shared/api';
import type { ReactNode } from 'react';
import { CATEGORY_ICONS } from '../ui/badge.tsx';
import { Item } from '../ui/layout.tsx';
import { Ago } from '../ui/text.tsx';
import { ActionText, Recipient } from '../wallet/action-text.tsx';
import { SignButton } from '../wallet/buttons.tsx';
import { dayAndTime } from '../words/format.ts';

export function GrantRow({ digest, action, spent, at, cancellable }: Overview['grants'][number]): ReactNode {
  return (
    <OneOff action={action} spent={spent}>
      <p className="small">
        Granted <Ago at={at} />, and not on chain yet. It can still land, even during a pause.
      </p>
      {cancellable && (
        <SignButton route={`/grants/${digest}/cancel`} done="Cancelled. It can no longer land.">
          Cancel it with my wallet
        </SignButton>
      )}
    </OneOff>
  );
}

export function ApprovalRow({ action, spent, expiresAt }: RequestView): ReactNode {
  return (
    <OneOff action={action} spent={spent}>
      <p className="small">You allowed this once, until {dayAndTime(expiresAt)}.</p>
    </OneOff>
  );
}

function OneOff({
  action,
  spent,
  children,
}: Pick<RequestView, 'action' | 'spent'> & { children: ReactNode }): ReactNode {
  return (
    <Item icon={CATEGORY_ICONS[action.category]}>
      <strong>
        <ActionText action={action} amounts={spent} />
      </strong>
      <Recipient action={action} />
      {children}
    </Item>
  );
}
