import { Fragment, type ReactNode } from 'react';
import { useMasked } from '../preferences.ts';
import { runsAgainst } from '../words/address.ts';
import { mask } from '../words/mask.ts';

/** Lines break only between groups of this many letters, so that an address has two or three equal ones. */
const GROUP = 11;

/** An address or a coin type in full, since look-alikes share their first and last digits. */
export function Address({ children, unlike = children }: { children: string; unlike?: string }): ReactNode {
  if (useMasked()) return <bdi className="id address">{mask(children)}</bdi>;
  const starts = Array.from({ length: Math.ceil(children.length / GROUP) }, (_, group) => group * GROUP);
  return (
    <bdi className="id address">
      {starts.map((from) => (
        <Fragment key={from}>
          {runsAgainst(children.slice(from, from + GROUP), unlike.slice(from, from + GROUP)).map(
            ({ start, text, differs }) => (differs ? <mark key={start}>{text}</mark> : text),
          )}
          <wbr />
        </Fragment>
      ))}
    </bdi>
  );
}
