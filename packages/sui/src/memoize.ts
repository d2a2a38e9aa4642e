const MAX_ENTRIES = 20_000;

/** Caches a pure function of one string. A history repeats the same few ids, types and names. */
export function memoize<T>(compute: (key: string) => T): (key: string) => T {
  const known = new Map<string, T>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) {
      if (known.size >= MAX_ENTRIES) known.clear();
      value = compute(key);
      known.set(key, value);
    }
    return value;
  };
}
