import type { SignInList } from '@shadowright/shared/api';
import { MonitorSmartphone } from 'lucide-react';
import type { ReactNode } from 'react';
import { SELDOM, useLive } from '../api/queries.ts';
import { Badge } from '../ui/badge.tsx';
import { Item, Panel } from '../ui/layout.tsx';
import { Loaded } from '../ui/states.tsx';
import { Ago, Text } from '../ui/text.tsx';
import { OrderButton } from '../wallet/buttons.tsx';
import { useWallet } from '../wallet/context.ts';
import { date } from '../words/format.ts';

export function SignIns(): ReactNode {
  const live = useLive<SignInList>(`${useWallet().path}/sign-ins`, SELDOM);
  return (
    <Panel title="Sign-ins">
      <Loaded live={live} what="the sign-ins">
        {({ signIns }) => (
          <>
            {signIns.length === 0 && <p className="body muted">Nobody is signed in with this wallet.</p>}
            <ul className="rows">
              {signIns.map(({ id, name, createdAt, expiresAt, current }) => (
                <Item
                  key={id}
                  icon={MonitorSmartphone}
                  aside={
                    current ? (
                      <Badge tone="plain" label="This one" />
                    ) : (
                      <OrderButton
                        route={`/sign-ins/${id}`}
                        method="DELETE"
                        variant="danger"
                        done="That sign-in has ended."
                      >
                        End
                      </OrderButton>
                    )
                  }
                >
                  <Text>{name ?? 'A browser or program'}</Text>
                  <p className="small">
                    <Ago at={createdAt} />, until {date(expiresAt)}
                  </p>
                </Item>
              ))}
            </ul>
          </>
        )}
      </Loaded>
    </Panel>
  );
}
