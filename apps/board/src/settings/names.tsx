import { type ReactNode, useState } from 'react';
import { useAct } from '../api/act.ts';
import { send } from '../api/request.ts';
import { announce } from '../news.ts';
import { Address } from '../ui/address.tsx';
import { Button } from '../ui/button.tsx';
import { Field, Form } from '../ui/form.tsx';
import { Panel } from '../ui/layout.tsx';
import { Problem } from '../ui/states.tsx';
import { useSteady } from '../ui/steady.ts';
import { useWallet } from '../wallet/context.ts';

const SHOWN = 5;

export function Names(): ReactNode {
  const { address, names, recipients } = useWallet();
  const [all, setAll] = useState(false);
  const known = new Set([...recipients, ...Object.keys(names)]).difference(new Set([address]));
  const others = useSteady([...known], String);
  return (
    <Panel title="Names">
      <p className="body muted">A name stands for one whole address, so a look-alike never gets it.</p>
      <ul className="rows">
        <NameRow label="This wallet" named={address} />
        {others.slice(0, all ? undefined : SHOWN).map((recipient) => (
          <NameRow key={recipient} label="Recipient" named={recipient} />
        ))}
      </ul>
      {!all && others.length > SHOWN && (
        <div className="pager">
          <Button onClick={() => setAll(true)}>Show all {others.length} recipients</Button>
        </div>
      )}
    </Panel>
  );
}

function NameRow({ label, named }: { label: string; named: string }): ReactNode {
  const { path, names } = useWallet();
  const [typed, setTyped] = useState<string>();
  const name = typed?.trim();
  const save = useAct(() =>
    send(`${path}/names/${named}`, name ? { method: 'PUT', json: { name } } : { method: 'DELETE' }),
  );
  const saved = (): void => {
    setTyped(undefined);
    announce(name ? 'The name is saved.' : 'The name is removed.');
  };
  return (
    <li>
      <Form onSubmit={() => typed !== undefined && save.run(undefined, saved)}>
        <Field
          label={label}
          className="maskable"
          placeholder="Add a name"
          maxLength={60}
          hint={<Address>{named}</Address>}
          value={typed ?? names[named] ?? ''}
          onChange={setTyped}
        >
          {typed !== undefined && (
            <Button variant="primary" act={save}>
              Save
            </Button>
          )}
        </Field>
        <Problem error={save.error} />
      </Form>
    </li>
  );
}
