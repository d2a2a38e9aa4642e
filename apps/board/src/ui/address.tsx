import type { ReactNode } from 'react';
import { useMasked } from '../preferences.ts';
import { runsAgainst } from '../words/address.ts';
import { mask } from '../words/mask.ts';

/** Where a line is too short, an address breaks into two equal halves. */
const HALF = 33;

/** An address or a coin type in full, since look-alikes share their first and last digits. */
export function Address({ children, unlike = children }: { children: string; unlike?: string }): ReactNode {
  const part = (from: number, to?: number): ReactNode =>
    runsAgainst(children.slice(from, to), unlike.slice(from, to)).map(({ start, text, differs }) =>
      differs ? <mark key={start}>{text}</mark> : text,
    );
  return (
    <bdi className="id address">
      {useMasked() ? (
        mask(children)
      ) : (
        <>
          {part(0, HALF)}
          <wbr />
          {part(HALF)}
        </>
      )}
    </bdi>
  );
}
