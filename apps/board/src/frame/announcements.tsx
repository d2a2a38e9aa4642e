import type { PermitEvent } from '@shadowright/core';
import { type ReactNode, useEffect, useState } from 'react';
import { latestEvent } from '../api/events.ts';
import { CATEGORY_WORDS } from '../words/categories.ts';

const SHOWN_MS = 6000;

/** Says aloud, and in a corner, when a licence of the wallet on screen changes. */
export function Announcements({ wallet }: { wallet: string | undefined }): ReactNode {
  const [news, setNews] = useState<string>();
  useEffect(() => {
    let timer: number | undefined;
    const unsubscribe = latestEvent.subscribe(() => {
      const event = latestEvent.get();
      const sentence = event && event.subject === wallet && newsIn(event);
      if (!sentence) return;
      setNews(sentence);
      clearTimeout(timer);
      timer = window.setTimeout(() => setNews(undefined), SHOWN_MS);
    });
    return () => {
      unsubscribe();
      clearTimeout(timer);
      setNews(undefined);
    };
  }, [wallet]);

  return (
    <div className="announcements" role="status">
      {news && <p>{news}</p>}
    </div>
  );
}

function newsIn(event: PermitEvent): string | undefined {
  if (!('category' in event.data)) return undefined;
  const { name } = CATEGORY_WORDS[event.data.category];
  const sentences: Partial<Record<PermitEvent['type'], string>> = {
    'shadowright.permit.licensed': `The ${name} licence was earned.`,
    'shadowright.permit.revoked': `The ${name} licence was revoked.`,
    'shadowright.permit.lapsed': `The ${name} licence has lapsed.`,
    'shadowright.permit.revived': `The ${name} licence is valid again.`,
  };
  return sentences[event.type];
}
