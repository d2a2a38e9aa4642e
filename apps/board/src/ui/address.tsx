import type { ReactNode } from 'react';
import { useMasked } from '../preferences.ts';
import { runsAgainst } from '../words/address.ts';
import { mask } from '../words/mask.ts';

/** An address or a coin type in full, since look-alikes share their first and last digits. */
export function Address({ children, unlike }: { children: string; unlike?: string }): ReactNode {
  const masked = useMasked();
  return (
    <bdi className="id address">
      {masked
        ? mask(children)
        : runsAgainst(children, unlike ?? children).map(({ start, text, differs }) =>
            differs ? <mark key={start}>{text}</mark> : text,
          )}
    </bdi>
  );
}
