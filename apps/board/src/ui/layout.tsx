import type { LucideIcon } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import { useTitle } from './text.tsx';

interface Titled {
  title: string;
  aside?: ReactNode;
  children: ReactNode;
}

export function PageHeading({ title, aside, children }: Titled): ReactNode {
  useTitle(title);
  return (
    <div className="page-heading">
      <div>
        <h1>{title}</h1>
        <p>{children}</p>
      </div>
      {aside}
    </div>
  );
}

export function Panel({ title, aside, children }: Titled): ReactNode {
  const id = useId();
  return (
    <section className="panel" aria-labelledby={id}>
      <header>
        <h2 id={id}>{title}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}

/** One term of a `<dl className="figures">`. */
export function Figure({
  label,
  value,
  note,
}: {
  label: string;
  value: string;
  note?: ReactNode;
}): ReactNode {
  return (
    <div>
      <dt>{label}</dt>
      <dd className="figure">{value}</dd>
      {note && <dd>{note}</dd>}
    </div>
  );
}

/** One row of a `<ul className="rows">`. */
export function Item(props: { icon: LucideIcon; aside?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <li className="item">
      <props.icon />
      <div>
        <div>{props.children}</div>
        {props.aside}
      </div>
    </li>
  );
}
