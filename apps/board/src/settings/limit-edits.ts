import { isValidStructTag, normalizeStructTag } from '@mysten/sui/utils';
import type { Category, Policy, PolicyDocument } from '@shadowright/core';

export type LimitKind = 'amountCaps' | 'dailyBudget';

/** In base units; null removes the owner's own limit. */
export interface LimitChange {
  kind: LimitKind;
  coin: string;
  units: string | null;
}

/** The limit that most categories have, and whether any has another. */
export function limitIn(
  { rules }: Policy,
  kind: LimitKind,
  coin: string,
): { units?: string; varies: boolean } {
  const groups = Map.groupBy(Object.values(rules), (category) => category[kind][coin]?.toString());
  const [units] = [...groups].sort(([, a], [, b]) => b.length - a.length)[0] ?? [];
  return { units, varies: groups.size > 1 };
}

/** The owner's policy with these changes, and with all else that was written in it. */
export function withLimits(
  own: PolicyDocument | null,
  changes: readonly LimitChange[],
  never: Partial<Record<Category, boolean>>,
): PolicyDocument {
  const defaults = { ...own?.defaults };
  for (const { kind, coin, units } of changes) {
    const others = Object.entries(defaults[kind] ?? {}).filter(
      ([type]) => !isValidStructTag(type) || normalizeStructTag(type) !== coin,
    );
    defaults[kind] = Object.fromEntries(units === null ? others : [...others, [coin, units]]);
  }
  const categories = { ...own?.categories };
  for (const [category, forbidden] of Object.entries(never) as [Category, boolean][]) {
    categories[category] = { ...categories[category], never: forbidden };
  }
  return { ...own, defaults, categories };
}
