import type { Overview, RequestView } from '@shadowright/shared/api';
import { Pause, PenLine } from 'lucide-react';
import type { ReactNode } from 'react';
import { prepared, signAndSubmit } from '../signing/sign.tsx';
import { Badge, CATEGORY_ICONS } from '../ui/badge.tsx';
import { Item } from '../ui/layout.tsx';
import { Ago } from '../ui/text.tsx';
import { ActionText, TargetAddress } from '../wallet/action-text.tsx';
import { ActButton, OrderButton } from '../wallet/buttons.tsx';
import { useStops, useWallet } from '../wallet/context.ts';
import { dayAndTime } from '../words/format.ts';

export function GrantRow({ digest, action, spent, at, cancellable }: Overview['grants'][number]): ReactNode {
  const { address, path } = useWallet();
  const prepare = prepared(`${path}/grants/${digest}/cancel`);
  const cancel = async (): Promise<void> => {
    await signAndSubmit(address, prepare);
    // The second call makes Shadowright read the chain, and release the grant that can no longer land.
    await prepare().catch(() => undefined);
  };
  return (
    <OneOff action={action} spent={spent}>
      <p className="small">
        Granted <Ago at={at} />, and not on chain yet. It can still land, even during a pause.
      </p>
      {cancellable && (
        <ActButton icon={PenLine} perform={cancel} done="Cancelled. It can no longer land.">
          Cancel it with my wallet
        </ActButton>
      )}
    </OneOff>
  );
}

export function ApprovalRow({ id, action, spent, expiresAt }: RequestView): ReactNode {
  const isStopped = useStops().length > 0;
  return (
    <OneOff action={action} spent={spent}>
      {isStopped && (
        <p className="badges">
          <Badge tone="warn" icon={Pause} label="On hold" />
        </p>
      )}
      <p className="small">You allowed this once, until {dayAndTime(expiresAt)}.</p>
      <OrderButton route={`/requests/${id}/decline`} variant="danger" done="Withdrawn.">
        Withdraw
      </OrderButton>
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
      <TargetAddress action={action} />
      {children}
    </Item>
  );
}
