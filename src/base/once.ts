/** A map, or a cache that keeps only the last few. */
interface Results<Key, T> {
  has(key: Key): boolean;
  get(key: Key): T | undefined;
  set(key: Key, value: T): unknown;
}

/** What a map holds under `key`, which `make` gives the first time. */
export function remembered<Key, T>(results: Results<Key, T>, key: Key, make: () => T): T {
  if (!results.has(key)) results.set(key, make());
  return results.get(key) as T;
}

/** Remembers what `work` gave for each key, so that callers who ask at the same time share one piece of work. */
export function once<Args extends (string | number | undefined)[], T>(work: (...key: Args) => T): (...key: Args) => T {
  const results = new Map<string, T>();
  return (...key) => remembered(results, key.join('\0').replace(/\0+$/, ''), () => work(...key));
}

/** Remembers what `make` gives for each object, for as long as that is kept. */
export function cached<Key extends object, Made>(make: (key: Key) => Made): (key: Key) => Made {
  const known = new WeakMap<Key, Made>();
  return (key) => remembered(known, key, () => make(key));
}
