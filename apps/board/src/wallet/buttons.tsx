import type { ComponentProps, ReactNode } from 'react';
import { useAct } from '../api/act.ts';
import { send } from '../api/request.ts';
import { announce } from '../news.ts';
import { Button } from '../ui/button.tsx';
import { Problem } from '../ui/states.tsx';
import { useWallet } from './context.ts';

interface Props extends Pick<ComponentProps<typeof Button>, 'children' | 'icon' | 'variant'> {
  /** What to say once it has happened, where the page would not show it. */
  done?: string;
}

/** A button that does one thing, and says beside it if that did not happen. */
export function ActButton({ perform, done, ...button }: Props & { perform(): Promise<unknown> }): ReactNode {
  const act = useAct(async () => {
    await perform();
    if (done) announce(done);
  });
  return (
    <>
      <Button {...button} act={act} onClick={() => act.run()} />
      <Problem error={act.error} />
    </>
  );
}

/** Calls a route of the wallet on screen. */
export function OrderButton(props: Props & { route: string; method?: 'POST' | 'DELETE' }): ReactNode {
  const { route, method = 'POST', ...button } = props;
  const { path } = useWallet();
  return <ActButton {...button} perform={() => send(path + route, { method })} />;
}
