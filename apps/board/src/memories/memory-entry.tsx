import type { Network } from '@shadowright/core';
import type { MemoryView } from '@shadowright/shared/api';
import { Bot, Check, ExternalLink, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge, type Look } from '../ui/badge.tsx';
import { Id, Reasons, Text } from '../ui/text.tsx';
import { blobLink, transactionLink } from '../words/explorers.ts';
import { capitalised, moment, number, percent } from '../words/format.ts';

const VERDICTS: Record<MemoryView['verdict'], Look> = {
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
  return (
    <li>
      <div className="when">
        <Badge {...VERDICTS[memory.verdict]} />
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
              <Text>{capitalised(action.text)}</Text>
            </h3>
            {amount && <Text>{amount.text}</Text>}
          </dd>
          <dt>Predicted</dt>
          <dd>
            {predicted ? (
              <details>
                <summary>
                  <Text>{`${capitalised(predicted.action.text)}, ${percent(predicted.confidence)} sure`}</Text>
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

function Reference({ label, id, link }: { label: string; id: string; link: string | null }): ReactNode {
  const words = (
    <>
      {label} <Id>{id}</Id>
    </>
  );
  if (!link) return <span>{words}</span>;
  return (
    <a href={link} target="_blank" rel="noreferrer">
      {words} <ExternalLink />
    </a>
  );
}
