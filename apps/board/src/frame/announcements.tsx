import type { PermitEvent } from '@shadowright/core';
import { type ReactNode, useEffect } from 'react';
import { latestEvent } from '../api/events.ts';
import { announce, news } from '../news.ts';
import { useStore } from '../store.ts';
import { Text } from '../ui/text.tsx';
import { CATEGORY_WORDS } from '../words/categories.ts';

/** Shows the news, and adds to it when a licence of the wallet on screen changes. */
export function Announcements({ wallet }: { wallet: string | null | undefined }): ReactNode {
  const sentence = useStore(news);
  useEffect(
    () =>
      latestEvent.subscribe(() => {
        const event = latestEvent.get();
        const change = event && event.subject === wallet && newsIn(event);
        if (change) announce(change);
      }),
    [wallet],
  );
  return (
    <div className="announcements" role="status">
      {sentence && (
        <p>
          <Text>{sentence}</Text>
        </p>
      )}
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
