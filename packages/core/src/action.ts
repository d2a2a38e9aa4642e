import { z } from 'zod';
import { coinName, plainText, shortId } from './text.ts';

export const CATEGORIES = ['swap', 'transfer', 'stake', 'claim', 'nft', 'defi', 'other'] as const;
export const categorySchema = z.enum(CATEGORIES);
export type Category = z.infer<typeof categorySchema>;

/** What a decision did. The amount is recorded beside it, and is no part of it. */
export const actionSchema = z.object({
  category: categorySchema,
  /** Lower-case words, such as `send`, `swap`, `unstake` or `deposit`. */
  verb: z.string(),
  /** The recipient, the validator, or the protocol by its original package id. */
  target: z.string(),
  /** The full type of the coin that was spent or, if none was, received. */
  coin: z.string().nullable(),
  /** What a swap bought. */
  intoCoin: z.string().nullable(),
});
export type Action = z.infer<typeof actionSchema>;

/** Equal exactly when the whole actions are. */
export function actionKey({ category, verb, target, coin, intoCoin }: Action): string {
  return `${category}|${verb}|${target}|${coin ?? ''}|${intoCoin ?? ''}`;
}

export function sameAction(a: Action, b: Action): boolean {
  return (
    a.category === b.category &&
    a.target === b.target &&
    a.verb === b.verb &&
    a.coin === b.coin &&
    a.intoCoin === b.intoCoin
  );
}

/** Gives the name of a protocol or the symbol of a coin, where one is known. */
export type NameOf = (id: string) => string | undefined;

/** @example describeAction(action, knownName) // 'swap USDC for SUI at Cetus' */
export function describeAction(action: Action, nameOf?: NameOf): string {
  const coin = action.coin ? ` ${nameOf?.(action.coin) ?? coinName(action.coin)}` : '';
  const into = action.intoCoin ? ` for ${nameOf?.(action.intoCoin) ?? coinName(action.intoCoin)}` : '';
  const place = nameOf?.(action.target) ?? shortId(action.target);
  return `${plainText(action.verb)}${coin}${into} ${action.category === 'transfer' || action.verb.startsWith('send') ? 'to' : 'at'} ${place}`;
}

export function perCategory<T>(valueFor: (category: Category) => T): Record<Category, T> {
  return Object.fromEntries(CATEGORIES.map((name) => [name, valueFor(name)])) as Record<Category, T>;
}
