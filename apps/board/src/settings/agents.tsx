import type { AgentList, NewAgent } from '@shadowright/shared/api';
import { Bot, Copy, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useAct } from '../api/act.ts';
import { SELDOM, useLive } from '../api/queries.ts';
import { request } from '../api/request.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Field, Form } from '../ui/form.tsx';
import { Item, Panel } from '../ui/layout.tsx';
import { Loaded, Problem } from '../ui/states.tsx';
import { Text } from '../ui/text.tsx';
import { ActButton, OrderButton } from '../wallet/buttons.tsx';
import { useWallet } from '../wallet/context.ts';
import { date } from '../words/format.ts';

export function Agents(): ReactNode {
  const path = `${useWallet().path}/agents`;
  const live = useLive<AgentList>(path, SELDOM);
  const [name, setName] = useState('');
  const add = useAct(() => request<NewAgent>(path, { method: 'POST', json: { name } }));
  return (
    <Panel title="Agents">
      <div className="body">
        <p className="muted">
          Each agent has a token of its own, with which it reads its chores and asks before it acts.
        </p>
        <Form onSubmit={() => add.run(undefined, () => setName(''))}>
          <Field label="New agent’s name" required maxLength={60} value={name} onChange={setName}>
            <Button icon={Plus} act={add}>
              Add agent
            </Button>
          </Field>
          <Problem error={add.error} />
        </Form>
      </div>
      <Loaded live={live} what="the agents">
        {({ agents }) => (
          <ul className="rows">
            {agents.map(({ id, name, createdAt }) => (
              <Item
                key={id}
                icon={Bot}
                aside={
                  <OrderButton
                    route={`/agents/${id}`}
                    method="DELETE"
                    variant="danger"
                    done="Its token no longer works. An allowance is revoked separately."
                  >
                    Revoke
                  </OrderButton>
                }
              >
                <Text>{name}</Text>
                <p className="small">Added on {date(createdAt)}</p>
              </Item>
            ))}
          </ul>
        )}
      </Loaded>
      {add.answer && <NewToken agent={add.answer} onClose={add.reset} />}
    </Panel>
  );
}

function NewToken({ agent: { token }, onClose }: { agent: NewAgent; onClose(): void }): ReactNode {
  const [copied, setCopied] = useState(false);
  const copy = (): Promise<void> => navigator.clipboard.writeText(token).then(() => setCopied(true));
  return (
    <Dialog title="Give this token to your agent" onClose={onClose}>
      <Field
        label="Token"
        className="maskable"
        readOnly
        hint="It is shown only now. It cannot sign or move anything by itself."
        value={token}
        onChange={() => undefined}
        onFocus={({ target }) => target.select()}
      />
      <div className="buttons">
        {isSecureContext && (
          <ActButton variant="primary" icon={Copy} perform={copy}>
            {copied ? 'Copied' : 'Copy'}
          </ActButton>
        )}
        <Button onClick={onClose}>Done</Button>
      </div>
    </Dialog>
  );
}
