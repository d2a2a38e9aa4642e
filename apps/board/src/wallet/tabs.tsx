import { BadgeCheck, House, Repeat, Settings } from 'lucide-react';
import type { ReactNode } from 'react';
import { type WalletTab, walletLink } from '../route.ts';
import { useWallet } from './context.ts';

const EVIDENCE: [WalletTab, string][] = [
  ['licences', 'Licences'],
  ['memories', 'Memories'],
  ['restore', 'Restore from Walrus'],
];

const SECTIONS = [
  { tab: 'home', label: 'Home', icon: House },
  { tab: 'chores', label: 'Chores', icon: Repeat },
  { tab: 'licences', label: 'Evidence', icon: BadgeCheck },
  { tab: 'settings', label: 'Settings', icon: Settings },
] as const;

export function Tabs({ tab: current }: { tab: WalletTab }): ReactNode {
  const { address } = useWallet();
  const inEvidence = EVIDENCE.some(([tab]) => tab === current);
  const section = inEvidence ? 'licences' : current;
  return (
    <>
      <nav className="tabs" aria-label="This wallet">
        {SECTIONS.map(({ tab, label, icon: Icon }) => (
          <a key={tab} href={walletLink(address, tab)} aria-current={tab === section ? 'page' : undefined}>
            <Icon />
            {label}
          </a>
        ))}
      </nav>
      {inEvidence && (
        <nav className="segments" aria-label="Evidence">
          {EVIDENCE.map(([tab, label]) => (
            <a key={tab} href={walletLink(address, tab)} aria-current={tab === current ? 'page' : undefined}>
              {label}
            </a>
          ))}
        </nav>
      )}
    </>
  );
}
