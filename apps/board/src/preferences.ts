import { rememberedIn, Store, useStore } from './store.ts';

/** `on`, or null. */
export const masking = rememberedIn(localStorage, 'mask');

/** `light` or `dark`; null follows the system. */
export const theme = rememberedIn(localStorage, 'theme');

const darkSystem = matchMedia('(prefers-color-scheme: dark)');
export const systemTheme = new Store(darkSystem.matches ? 'dark' : 'light');
darkSystem.addEventListener('change', ({ matches }) => systemTheme.set(matches ? 'dark' : 'light'));

export function useMasked(): boolean {
  return useStore(masking) !== null;
}

/** Puts the preferences where the style sheets can see them. */
export function applyPreferences(): void {
  const apply = (): void => {
    document.documentElement.dataset.theme = theme.get() ?? 'system';
    document.documentElement.dataset.mask = masking.get() ?? 'off';
  };
  apply();
  theme.subscribe(apply);
  masking.subscribe(apply);
}
