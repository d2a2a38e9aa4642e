import type { Status } from '@shadowright/shared/api';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { hasStatus, request } from '../api/request.ts';
import { token } from '../api/token.ts';
import { Store, useStore } from '../store.ts';
import { Button } from '../ui/button.tsx';
import { Problem } from '../ui/states.tsx';
import { useTitle } from '../ui/text.tsx';

const purpose = new Store<string | null>(null);

/** Asks for the owner's token. `what` ends the sentence "You need the owner's token …". */
export function signInFor(what: string): void {
  purpose.set(what);
}

export function SignInDialog(): ReactNode {
  const what = useStore(purpose);
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useEffect(() => {
    if (what) dialog.current?.showModal();
  }, [what]);
  return (
    <dialog
      ref={dialog}
      className="sign-in panel"
      aria-labelledby={heading}
      onClose={() => purpose.set(null)}
    >
      <h2 id={heading}>Sign in as the owner</h2>
      {what && <TokenForm what={what} close={() => dialog.current?.close()} />}
    </dialog>
  );
}

/** Stands in for every page where the API shows nothing without a token. */
export function SignInPage(): ReactNode {
  useTitle('Sign in');
  return (
    <div className="sign-in panel">
      <h1>Sign in as the owner</h1>
      <TokenForm what="to see this board" />
    </div>
  );
}

function TokenForm({ what, close }: { what: string; close?(): void }): ReactNode {
  const [typed, setTyped] = useState('');
  const signIn = useMutation({
    async mutationFn() {
      const bearer = typed.trim().replace(/^.*#token=/, '');
      const status = await request<Status>('/status', { bearer }).catch((error) => {
        if (!hasStatus(error, 401, 403)) throw error;
      });
      if (status?.role !== 'owner')
        throw new Error('That is not the owner’s token. Check that you copied all of it.');
      close?.();
      token.set(bearer);
    },
  });
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        signIn.mutate();
      }}
    >
      <p>
        You need the owner’s token {what}. Paste the link that <code>shadowright up</code> printed, or the
        contents of <code>keys/owner-token</code> in its data folder.
      </p>
      <label>
        Owner’s token
        <input
          type="password"
          required
          autoComplete="off"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
      </label>
      <Problem error={signIn.error} />
      <p className="small">
        This is never your wallet’s key or recovery phrase. Shadowright does not ask for those.
      </p>
      <div className="actions">
        {close && <Button onClick={close}>Cancel</Button>}
        <Button look="primary" unavailable={signIn.isPending}>
          Sign in
        </Button>
      </div>
    </form>
  );
}
