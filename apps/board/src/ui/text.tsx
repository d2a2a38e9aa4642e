import { ExternalLink } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useMasked } from '../preferences.ts';
import { ago, moment, shortened } from '../words/format.ts';
import { HIDDEN, mask } from '../words/mask.ts';

/** Every sentence from the API goes through this, so that the mask reaches it and its direction stays its own. */
export function Text({ children }: { children: string }): ReactNode {
  return <bdi>{useMasked() ? mask(children) : children}</bdi>;
}

/** An address, digest or hash: shortened, and whole on hover. */
export function Id({ children }: { children: string }): ReactNode {
  const masked = useMasked();
  return (
    <span className="id" title={masked ? undefined : children}>
      {masked ? `${children.startsWith('0x') ? '0x' : ''}${HIDDEN}` : shortened(children)}
    </span>
  );
}

export function useWalletName({ address, name }: { address: string; name: string | null }): string {
  return useMasked() ? 'Hidden wallet' : (name ?? shortened(address));
}

export function Ago({ at }: { at: number }): ReactNode {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick(Date.now()), 30_000);
    return () => clearInterval(timer);
  }, []);
  return (
    <time dateTime={new Date(at).toISOString()} title={moment(at)}>
      {ago(at, Date.now())}
    </time>
  );
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Shadowright`;
  }, [title]);
}

export function Reasons({ reasons }: { reasons: readonly string[] }): ReactNode {
  return (
    <ul className="reasons">
      {[...new Set(reasons)].map((reason) => (
        <li key={reason}>
          <Text>{reason}</Text>
        </li>
      ))}
    </ul>
  );
}

/** A digest or a blob id, linked to its explorer where there is one. */
export function Reference({
  label,
  id,
  link,
}: {
  label?: string;
  id: string;
  link: string | null;
}): ReactNode {
  const words = (
    <>
      {label} <Id>{id}</Id>
    </>
  );
  if (!link) return <span>{words}</span>;
  return (
    <a className="reference" href={link} target="_blank" rel="noreferrer">
      {words} <ExternalLink />
    </a>
  );
}
