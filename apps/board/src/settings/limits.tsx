import type { Category } from '@shadowright/core';
import type { PolicyView } from '@shadowright/shared/api';
import { type ReactNode, useState } from 'react';
import { useAct } from '../api/act.ts';
import { SELDOM, useLive } from '../api/queries.ts';
import { send } from '../api/request.ts';
import { announce } from '../news.ts';
import { Address } from '../ui/address.tsx';
import { Button } from '../ui/button.tsx';
import { Choice, Field, Form } from '../ui/form.tsx';
import { Panel } from '../ui/layout.tsx';
import { Loaded, Problem } from '../ui/states.tsx';
import { useWallet } from '../wallet/context.ts';
import { inCoins, readAmount } from '../words/amount.ts';
import { CATEGORY_WORDS } from '../words/categories.ts';
import { capitalised, list } from '../words/format.ts';
import { type LimitChange, type LimitKind, limitIn, withLimits } from './limit-edits.ts';

const KINDS: [LimitKind, string][] = [
  ['amountCaps', 'per transaction'],
  ['dailyBudget', 'per 24 hours'],
];
const CATEGORIES = Object.keys(CATEGORY_WORDS) as Category[];

export function Limits(): ReactNode {
  const live = useLive<PolicyView>(`${useWallet().path}/policy`, SELDOM);
  return (
    <Panel title="Limits">
      <Loaded live={live} what="the limits">
        {(policy) => <LimitsForm {...policy} />}
      </Loaded>
    </Panel>
  );
}

function LimitsForm({ own, effective }: PolicyView): ReactNode {
  const { path, overview } = useWallet();
  const [typed, setTyped] = useState<Record<string, string>>({});
  const [never, setNever] = useState<Partial<Record<Category, boolean>>>({});

  const coins = overview.coins.toSorted((a, b) => a.coin.localeCompare(b.coin));
  const fields = coins.flatMap(({ coin, symbol, decimals }) =>
    KINDS.map(([kind, span]) => {
      const key = `${kind} ${coin}`;
      const { units, varies } = limitIn(effective, kind, coin);
      const text = typed[key] ?? (units === undefined ? '' : inCoins(units, decimals ?? 0));
      const reading = text.trim() ? readAmount(text, decimals ?? 0) : undefined;
      const label = `${decimals === null ? `Base units of ${symbol}` : symbol} ${span}`;
      // Anyone can copy a symbol.
      const isAmbiguous = coins.some((other) => other.symbol === symbol && other.coin !== coin);
      const hint = isAmbiguous ? <Address>{coin}</Address> : varies && 'Some kinds of action have their own.';
      const change: LimitChange = { kind, coin, units: reading?.value ?? null };
      return { key, change, input: { label, hint, value: text, fault: reading?.fault } };
    }),
  );
  const changes = fields.filter(({ key }) => key in typed).map(({ change }) => change);
  const save = useAct(() => send(`${path}/policy`, { method: 'PUT', json: withLimits(own, changes, never) }));
  const saved = (): void => {
    setTyped({});
    setNever({});
    announce('The limits are saved.');
  };
  const isForbidden = (category: Category): boolean => never[category] ?? effective.rules[category].never;
  const forbidden = list(CATEGORIES.filter(isForbidden).map((category) => CATEGORY_WORDS[category].activity));
  const isUnchanged = changes.length + Object.keys(never).length === 0;

  return (
    <Form className="body" onSubmit={() => save.run(undefined, saved)}>
      <p className="muted">
        Your agent keeps to your usual amounts, or to a chore’s terms. Above a limit that you set here, it
        must ask you all the same. The 24 hours count what you spend yourself too.
      </p>
      <div className="fields">
        {fields.map(({ key, input }) => (
          <Field
            key={key}
            {...input}
            inputMode="decimal"
            placeholder="No limit"
            onChange={(text) => setTyped({ ...typed, [key]: text })}
          />
        ))}
      </div>
      <details>
        <summary>{forbidden ? `It may never ${forbidden}` : 'Forbid a kind of action'}</summary>
        <fieldset>
          {CATEGORIES.map((category) => (
            <Choice
              key={category}
              type="checkbox"
              label={capitalised(`never ${CATEGORY_WORDS[category].activity}`)}
              checked={isForbidden(category)}
              onChange={(checked) => setNever({ ...never, [category]: checked })}
            />
          ))}
        </fieldset>
      </details>
      <div className="buttons">
        <Button
          variant="primary"
          act={save}
          unavailable={isUnchanged || fields.some(({ input }) => input.fault)}
        >
          Save limits
        </Button>
        <Problem error={save.error} />
      </div>
    </Form>
  );
}
