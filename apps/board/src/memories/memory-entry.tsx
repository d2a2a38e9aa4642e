import type { Network } from '@shadowright/core';
import type { MemoryView } from '@shadowright/shared/api';
import { Bot, Check, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Address } from '../ui/address.tsx';
import { Badge, type BadgeProps } from '../ui/badge.tsx';
import { Difference } from '../ui/difference.tsx';
import { Reasons, Reference, Text } from '../ui/text.tsx';
import { ActionText, usePhrase } from '../wallet/action-text.tsx';
import { CATEGORY_WORDS } from '../words/categories.ts';
import { blobLink, transactionLink } from '../words/explorers.ts';
import { capitalised, moment, number, percent } from '../words/format.ts';

const VERDICTS: Record<MemoryView['verdict'], BadgeProps> = {
  hit: { tone: 'good', label: 'Hit', icon: Check },
  miss: { tone: 'bad', label: 'Miss', icon: X },
  agent: { tone: 'info', label: 'By the agent', icon: Bot },
};

const TIMINGS: Record<MemoryView['timing'], string> = {
  live: 'Sealed before the transaction reached the chain',
  late: 'Sealed without seeing the transaction, but after it reached the chain',
  replayed: 'Predicted from the history before it, after the fact',
};

export function MemoryEntry({ memory, network }: { memory: MemoryView; network: Network }): ReactNode {
  const { seq, at, action, amount, predicted, timing, digest, blobId } = memory;
  const phrase = usePhrase();
  return (
    <li>
      <div className="when">
        <Badge {...VERDICTS[memory.verdict]} />
        {memory.revoked.map((category) => (
          <Badge key={category} tone="warn" label={`Revoked ${CATEGORY_WORDS[category].name}`} />
        ))}
        <p className="small">Decision {number(seq)}</p>
        <time className="small" dateTime={new Date(at).toISOString()}>
          {moment(at)}
        </time>
      </div>
      <div>
        <dl>
          <dt>Happened</dt>
          <dd className="truth">
            <h3>
              <ActionText action={action} />
            </h3>
            {amount && <Text>{amount.text}</Text>}
          </dd>
          {action.category === 'transfer' && (
            <dd className="target">
              <Address>{action.target}</Address>
            </dd>
          )}
          <dt>Predicted</dt>
          <dd>
            {predicted ? (
              <details>
                <summary>
                  <Text>{`${capitalised(phrase(predicted.action))}, ${percent(predicted.confidence)} sure`}</Text>
                </summary>
                <Reasons reasons={predicted.reasons} />
              </details>
            ) : (
              'Nothing: there was no memory to go on'
            )}
          </dd>
          <dt>Lesson</dt>
          <dd>
            <Text>{memory.lesson}</Text>
          </dd>
        </dl>
        {predicted && memory.verdict === 'miss' && (
          <Difference action={action} expected={predicted.action} labels={['Happened', 'Predicted']} />
        )}
        <p className="small provenance">
          <span className={timing} title={TIMINGS[timing]}>
            {capitalised(timing)}
          </span>
          <Reference label="Transaction" id={digest} link={transactionLink(network, digest)} />
          {memory.walrus === 'pending' && <span>Pending for Walrus</span>}
          {memory.walrus === 'stored' &&
            (blobId ? (
              <Reference label="On Walrus" id={blobId} link={blobLink(network, blobId)} />
            ) : (
              <span>On Walrus</span>
            ))}
        </p>
      </div>
    </li>
  );
}
