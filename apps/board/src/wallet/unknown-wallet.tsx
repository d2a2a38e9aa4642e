import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useCaller } from '../api/queries.ts';
import { accepted, useWatch } from '../api/watch.ts';
import { useStore } from '../store.ts';
import { Address } from '../ui/address.tsx';
import { Button } from '../ui/button.tsx';
import { PageHeading } from '../ui/layout.tsx';
import { Problem } from '../ui/states.tsx';
import { Id } from '../ui/text.tsx';

/** A wallet without a board: not watched, or watched and waiting for what Walrus knows of it. */
export function UnknownWallet({ address }: { address: string }): ReactNode {
  const waiting = useStore(accepted).includes(address);
  const watch = useWatch();
  const mayWatch = useCaller().data?.mayWatch;
  if (waiting) {
    return (
      <PageHeading title="Looking on Walrus first">
        Shadowright is checking Walrus Memory for earlier memories of <Id>{address}</Id>. The board appears
        here once that is done.
      </PageHeading>
    );
  }
  if (!mayWatch) {
    return (
      <PageHeading title="This wallet is not watched">
        Whoever runs this Shadowright chooses its wallets. Ask them to watch <Address>{address}</Address>
      </PageHeading>
    );
  }
  const action = (
    <Button variant="primary" icon={Plus} act={watch} onClick={() => watch.run(address)}>
      Watch this wallet
    </Button>
  );
  return (
    <>
      <PageHeading title="This wallet is not watched" aside={action}>
        Shadowright knows nothing of <Id>{address}</Id> yet. Watching only reads the chain, and needs no key.
      </PageHeading>
      <Problem error={watch.error} />
    </>
  );
}
