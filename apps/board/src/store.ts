import { useSyncExternalStore } from 'react';

/** A value that lives outside React, and that components can follow. */
export class Store<Value> {
  #value: Value;
  readonly #listeners = new Set<() => void>();

  constructor(initial: Value) {
    this.#value = initial;
  }

  get = (): Value => this.#value;

  set(value: Value): void {
    if (value === this.#value) return;
    this.#value = value;
    for (const listener of this.#listeners) listener();
  }

  subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };
}

export function useStore<Value>(store: Store<Value>): Value {
  return useSyncExternalStore(store.subscribe, store.get);
}

/** A store that outlives a reload, and follows changes that other tabs make. */
export function rememberedIn(storage: Storage, name: string): Store<string | null> {
  const key = `shadowright.v1.${name}`;
  const store = new Store(storage.getItem(key));
  store.subscribe(() => {
    const value = store.get();
    if (value === null) storage.removeItem(key);
    else storage.setItem(key, value);
  });
  addEventListener('storage', () => store.set(storage.getItem(key)));
  return store;
}
