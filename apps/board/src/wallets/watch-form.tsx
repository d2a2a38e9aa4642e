import { normalizeSuiAddress } from '@mysten/sui/utils';
import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useWatch } from '../api/watch.ts';
import { goTo } from '../location.ts';
import { walletLink } from '../route.ts';
import { Button } from '../ui/button.tsx';
import { Form, VERBATIM } from '../ui/form.tsx';
import { Problem } from '../ui/states.tsx';
import { doubtAbout } from '../words/address.ts';

export function WatchForm(): ReactNode {
  const [typed, setTyped] = useState('');
  const [question, setQuestion] = useState<string>();
  const watch = useWatch();
  const start = (wallet: string): void => watch.run(wallet, ({ address }) => goTo(walletLink(address)));
  return (
    <Form
      className="watch"
      onSubmit={() => (doubtAbout(typed) ? setQuestion(doubtAbout(typed)) : start(typed.trim()))}
    >
      <input
        {...VERBATIM}
        className="maskable"
        aria-label="Address or SuiNS name"
        aria-invalid={Boolean(watch.error ?? question)}
        placeholder="Paste an address or name.sui"
        required
        value={typed}
        onChange={(event) => {
          setTyped(event.target.value);
          setQuestion(undefined);
          watch.reset();
        }}
      />
      <Button variant="primary" icon={Plus} act={watch}>
        Watch
      </Button>
      {question && (
        <div className="callout warn" role="alert">
          <p>{question}</p>
          <Button act={watch} onClick={() => start(normalizeSuiAddress(typed.trim()))}>
            Pad it with zeros, and watch that
          </Button>
        </div>
      )}
      <Problem error={watch.error} />
    </Form>
  );
}
