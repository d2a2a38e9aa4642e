import './sign-in.css';
import type { Challenge, SignInAnswer } from '@shadowright/shared/api';
import type { ReactNode } from 'react';
import { useInstance } from '../api/queries.ts';
import { request } from '../api/request.ts';
import { keepSignIn, waitingOrder } from '../api/token.ts';
import type { Signer } from '../signing/kit.ts';
import { SignerList, signMessage } from '../signing/sign.tsx';
import { useStore } from '../store.ts';
import { Boundary } from '../ui/boundary.tsx';
import { Button } from '../ui/button.tsx';
import { Loaded } from '../ui/states.tsx';
import { useTitle } from '../ui/text.tsx';
import { deviceName } from '../words/device.ts';
import { HowItWorks } from './how-it-works.tsx';
import { TokenForm } from './token-form.tsx';

async function signIn(signer: Signer): Promise<void> {
  const { address } = signer.account;
  const post = <Answer,>(path: string, body: object): Promise<Answer> =>
    request(path, { method: 'POST', token: null, json: { address, ...body } });
  const { message } = await post<Challenge>('/sign-in/challenge', {});
  const signature = await signMessage(signer, message);
  const name = deviceName(navigator.userAgent);
  keepSignIn((await post<SignInAnswer>('/sign-in', { message, signature, name })).token);
}

/** Stands in for every page, since the API shows nothing without a token. */
export function SignInPage(): ReactNode {
  useTitle('Sign in');
  const waiting = useStore(waitingOrder);
  const instance = useInstance();
  return (
    <div className="welcome">
      <div className="pitch">
        <h1>Hand your wallet’s chores to an agent</h1>
        <p>It can do what you would have done, when you would have done it, and never more.</p>
      </div>
      <section className="panel sign-in" aria-label="Sign in">
        <h2>Sign in with your wallet</h2>
        {waiting && (
          <div className="callout warn" role="alert">
            What you asked for has not happened yet. It will as soon as you have signed in.
            <Button onClick={() => waiting.resolve(false)}>Never mind</Button>
          </div>
        )}
        <Loaded live={instance} what="the sign-in">
          {({ demo }) => (
            <>
              <p className="muted">
                {demo?.wallets.length
                  ? 'Nothing to install here: the demo wallet holds the keys of some made-up owners. Try it as one of them.'
                  : 'Your wallet signs a message to show that it is yours. That is free, and moves nothing.'}
              </p>
              <Boundary what="your wallets">
                <SignerList onChoose={signIn} />
              </Boundary>
            </>
          )}
        </Loaded>
        <details>
          <summary>I run this Shadowright</summary>
          <TokenForm />
        </details>
      </section>
      <HowItWorks />
    </div>
  );
}
