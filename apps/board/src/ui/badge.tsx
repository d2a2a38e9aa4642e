import type { Category, Lapse, LicenceState } from '@shadowright/core';
import {
  ArrowLeftRight,
  ArrowUpRight,
  Check,
  Eye,
  Gift,
  Hourglass,
  Image,
  Landmark,
  Layers,
  Lock,
  type LucideIcon,
  Pause,
  Shapes,
} from 'lucide-react';
import type { ReactNode } from 'react';

export type Tone = 'good' | 'info' | 'warn' | 'bad' | 'plain';

export interface BadgeProps {
  tone: Tone;
  label: string;
  icon?: LucideIcon;
}

export function Badge({ tone, label, icon: Icon }: BadgeProps): ReactNode {
  return (
    <span className={`badge ${tone}`}>
      {Icon && <Icon />}
      {label}
    </span>
  );
}

export const STATE_BADGES: Record<LicenceState | 'lapsed' | 'held', BadgeProps> = {
  licensed: { tone: 'good', label: 'Licensed', icon: Check },
  shadowing: { tone: 'info', label: 'Shadowing', icon: Eye },
  locked: { tone: 'plain', label: 'Locked', icon: Lock },
  lapsed: { tone: 'warn', label: 'Lapsed', icon: Hourglass },
  held: { tone: 'warn', label: 'On hold', icon: Pause },
};

/** An earned licence is shown as Licensed only while it can be used. */
export function shownState(
  { state, lapse }: { state: LicenceState; lapse?: Lapse | null },
  usable: boolean,
): keyof typeof STATE_BADGES {
  if (state !== 'licensed') return state;
  return lapse?.status === 'lapsed' ? 'lapsed' : usable ? 'licensed' : 'held';
}

export const CATEGORY_ICONS: Record<Category, LucideIcon> = {
  swap: ArrowLeftRight,
  transfer: ArrowUpRight,
  stake: Layers,
  claim: Gift,
  nft: Image,
  defi: Landmark,
  other: Shapes,
};
