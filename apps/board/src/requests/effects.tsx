import type { RequestView } from '@shadowright/shared/api';
import { Fragment, type ReactNode } from 'react';
import { Address } from '../ui/address.tsx';
import { Difference } from '../ui/difference.tsx';
import { Reasons, Text } from '../ui/text.tsx';
import { NamedAddress, usePhrase } from '../wallet/action-text.tsx';
import { hasUnnamedTarget, sumOf } from '../words/action.ts';
import { count, date } from '../words/format.ts';
import { ownersReasons } from '../words/reasons.ts';

/** What the dry run of these very bytes did. */
export function Effects({ request }: { request: RequestView }): ReactNode {
  const { action, spent, received, paid, objectsOut, calls } = request;
  const technical = [...new Set([...calls, ...[...spent, ...received].map(({ coin }) => coin)])];
  return (
    <div>
      <dl className="terms">
        <dt>Goes out</dt>
        <dd>
          <Text>{spent.length > 0 ? `${sumOf(spent)}, and gas` : 'No coins but gas'}</Text>
        </dd>
        {received.length > 0 && (
          <>
            <dt>Comes in</dt>
            <dd>
              <Text>{sumOf(received)}</Text>
            </dd>
          </>
        )}
        {action.category !== 'transfer' && hasUnnamedTarget(action) && (
          <>
            <dt>At</dt>
            <dd>
              <Address>{action.target}</Address>
            </dd>
          </>
        )}
        {paid.map(({ to, coin, text }) => (
          <Fragment key={`${to} ${coin}`}>
            <dt>
              <Text>{`${text} to`}</Text>
            </dt>
            <dd>
              <NamedAddress address={to} />
            </dd>
          </Fragment>
        ))}
        {[...Map.groupBy(objectsOut, ({ to }) => to)].map(([to, objects]) => (
          <Fragment key={to}>
            <dt>{count(objects.length, 'object')} to</dt>
            <dd>
              <NamedAddress address={to} />
              <Reasons reasons={objects.map(({ type }) => type)} />
            </dd>
          </Fragment>
        ))}
      </dl>
      <details>
        <summary className="small">Contracts and coin types</summary>
        {technical.map((name) => (
          <Address key={name}>{name}</Address>
        ))}
      </details>
    </div>
  );
}

export function Unusual({ request: { action, reasons, usual, chore } }: { request: RequestView }): ReactNode {
  const phrase = usePhrase();
  return (
    <div>
      <div>
        <h4>{chore ? 'Why it waits for you' : 'How it differs from the usual'}</h4>
        <Reasons reasons={ownersReasons(reasons)} />
      </div>
      {usual && (
        <p className="small">
          <Text>{`Your own last, on ${date(usual.at)}: ${phrase(usual.action, usual.amount ? [usual.amount] : [])}.`}</Text>
        </p>
      )}
      {usual && <Difference action={action} expected={usual.action} labels={['This one', 'Your usual']} />}
    </div>
  );
}
