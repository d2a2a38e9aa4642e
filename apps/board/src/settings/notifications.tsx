import type { PushList } from '@shadowright/shared/api';
import { useQuery } from '@tanstack/react-query';
import { Bell } from 'lucide-react';
import type { ReactNode } from 'react';
import { SELDOM, useLive } from '../api/queries.ts';
import { send } from '../api/request.ts';
import { Item, Panel } from '../ui/layout.tsx';
import { Loaded } from '../ui/states.tsx';
import { Text } from '../ui/text.tsx';
import { ActButton, OrderButton } from '../wallet/buttons.tsx';
import { useWallet } from '../wallet/context.ts';
import { deviceName } from '../words/device.ts';
import { date } from '../words/format.ts';
import { ownSubscriptionId, subscribe, whyNoPush } from './push.ts';

export function Notifications(): ReactNode {
  const path = `${useWallet().path}/push`;
  const live = useLive<PushList>(path, SELDOM);
  const own = useQuery({ queryKey: ['own subscription'], queryFn: ownSubscriptionId }).data;
  const unavailable = whyNoPush();
  const turnOn = async (publicKey: string): Promise<unknown> => {
    const { endpoint, keys } = await subscribe(publicKey);
    return send(path, { method: 'POST', json: { endpoint, keys, name: deviceName(navigator.userAgent) } });
  };
  return (
    <Panel title="Notifications">
      <Loaded live={live} what="the notifications">
        {({ publicKey, subscriptions }) => (
          <>
            <div className="body">
              <p className="muted">
                Be told of a request, a missed round, a revoked licence or a hand-over that is ending, also
                while this page is closed.
              </p>
              {unavailable && <p className="callout plain">{unavailable}</p>}
              {!unavailable && !subscriptions.some(({ id }) => id === own) && (
                <div className="buttons">
                  <ActButton icon={Bell} perform={() => turnOn(publicKey)}>
                    Notify me on this device
                  </ActButton>
                </div>
              )}
            </div>
            <ul className="rows">
              {subscriptions.map(({ id, name, createdAt }) => (
                <Item
                  key={id}
                  icon={Bell}
                  aside={
                    <OrderButton route={`/push/${id}`} method="DELETE">
                      Turn off
                    </OrderButton>
                  }
                >
                  <Text>{id === own ? 'This device' : (name ?? 'A browser')}</Text>
                  <p className="small">Since {date(createdAt)}</p>
                </Item>
              ))}
            </ul>
          </>
        )}
      </Loaded>
    </Panel>
  );
}
