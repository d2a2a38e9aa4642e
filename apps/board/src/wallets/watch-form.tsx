import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useWatch } from '../api/watch.ts';
import { goTo } from '../location.ts';
import { walletLink } from '../route.ts';
import { Button } from '../ui/button.tsx';
import { Problem } from '../ui/states.tsx';

export function WatchForm(): ReactNode {
  const [typed, setTyped] = useState('');
  const watch = useWatch();
  return (
    <form
      className="watch"
      onSubmit={(event) => {
        event.preventDefault();
        watch.mutate(typed.trim(), { onSuccess: ({ address }) => goTo(walletLink(address)) });
      }}
    >
      <input
        className="maskable"
        aria-label="Address or SuiNS name"
        aria-invalid={watch.isError}
        placeholder="Paste an address or name.sui"
        required
        autoCapitalize="none"
        autoComplete="off"
        spellCheck={false}
        value={typed}
        onChange={(event) => {
          setTyped(event.target.value);
          watch.reset();
        }}
      />
      <Button look="primary" icon={Plus} unavailable={watch.isPending}>
        Watch
      </Button>
      <Problem error={watch.error} />
    </form>
  );
}
