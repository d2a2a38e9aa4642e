import { CircleAlert, RefreshCw, Unplug } from 'lucide-react';
import { Component, type ReactNode, Suspense, useEffect } from 'react';
import { INSTANCE_PATH } from '../api/instance.ts';
import { useLive } from '../api/queries.ts';
import { rememberedIn } from '../store.ts';
import { Button } from './button.tsx';
import { Empty, Loading } from './states.tsx';

/** If a reload does not help, another one is not tried sooner than this. */
const RELOAD_GAP_MS = 30_000;
const reloadedAt = rememberedIn(sessionStorage, 'reloaded-at');

class DownloadError extends Error {}

/** Marks the failure of a dynamic import, so that a boundary can tell it from a fault in the page. */
export function downloaded<Module>(loading: Promise<Module>): Promise<Module> {
  return loading.catch((cause) => {
    throw new DownloadError('A part of this page could not be downloaded. Reload it.', { cause });
  });
}

/** Keeps a part that is slow to load, or that fails, from taking the rest of the page with it. */
export class Boundary extends Component<{ what: string; children: ReactNode }, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown): { error: unknown } {
    return { error };
  }

  override render(): ReactNode {
    const { what, children } = this.props;
    const { error } = this.state;
    if (!error) return <Suspense fallback={<Loading what={what} />}>{children}</Suspense>;
    if (error instanceof DownloadError) return <NotDownloaded what={what} />;
    return (
      <div role="alert">
        <Empty icon={CircleAlert} title={`Could not show ${what}`} action={<Reload />}>
          This is a fault in the page. Nothing about your wallet has changed.
        </Empty>
      </div>
    );
  }
}

/** Browsers remember a failed import, so only a reload can fetch it again. */
function NotDownloaded({ what }: { what: string }): ReactNode {
  const isBack = useLive(`${INSTANCE_PATH}?again`, { gcTime: 0 }).data !== undefined;
  useEffect(() => {
    if (!isBack || Date.now() - Number(reloadedAt.get()) < RELOAD_GAP_MS) return;
    reloadedAt.set(`${Date.now()}`);
    location.reload();
  }, [isBack]);
  return (
    <div role="alert">
      <Empty icon={Unplug} title={`Could not load ${what}`} action={isBack && <Reload />}>
        {isBack ? 'Reload the page to try again.' : 'It appears as soon as Shadowright answers again.'}
      </Empty>
    </div>
  );
}

function Reload(): ReactNode {
  return (
    <Button icon={RefreshCw} onClick={() => location.reload()}>
      Reload
    </Button>
  );
}
