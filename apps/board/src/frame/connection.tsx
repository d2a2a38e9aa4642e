import { focusManager } from '@tanstack/react-query';
import { type ReactNode, useEffect, useSyncExternalStore } from 'react';
import { connection, followEvents } from '../api/events.ts';
import { useIsDown } from '../api/queries.ts';
import { useStore } from '../store.ts';

const LABELS = { connecting: 'Connecting', live: 'Live', lost: 'Reconnecting' };

/** Follows the events while the tab is visible: a browser has only six connections for all of a host's tabs. */
export function Connection(): ReactNode {
  const visible = useSyncExternalStore(focusManager.subscribe, () => focusManager.isFocused());
  useEffect(() => {
    if (!visible) return;
    const following = new AbortController();
    void followEvents(following.signal);
    return () => following.abort();
  }, [visible]);

  const stream = useStore(connection);
  const state = useIsDown() ? 'lost' : stream;
  return (
    <span className={`connection ${state}`} role="status">
      <span>{LABELS[state]}</span>
    </span>
  );
}
