import type { CallerView } from '@shadowright/shared/api';
import { type ReactNode, useState } from 'react';
import { useAct } from '../api/act.ts';
import { hasStatus, request } from '../api/request.ts';
import { token } from '../api/token.ts';
import { Button } from '../ui/button.tsx';
import { Field, Form } from '../ui/form.tsx';
import { Problem } from '../ui/states.tsx';

export function TokenForm(): ReactNode {
  const [typed, setTyped] = useState('');
  const signIn = useAct(async () => {
    const bearer = typed.trim().replace(/^.*#token=/, '');
    const caller = await request<CallerView>('/me', { token: bearer }).catch((error) => {
      if (!hasStatus(error, 401)) throw error;
    });
    if (!caller || caller.role === 'agent') {
      throw new Error('That is not the operator’s token. Check that you copied all of it.');
    }
    token.set(bearer);
  });
  return (
    <Form onSubmit={() => signIn.run()}>
      <Field
        label="Operator’s token"
        type="password"
        required
        autoComplete="off"
        value={typed}
        onChange={setTyped}
        hint={
          <>
            The link that <code>shadowright up</code> printed, or what is in <code>keys/owner-token</code>. It
            is never a wallet’s key or recovery phrase.
          </>
        }
      />
      <Problem error={signIn.error} />
      <Button act={signIn}>Sign in</Button>
    </Form>
  );
}
