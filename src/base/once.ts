/** Remembers what `work` gave for each key, so that callers who ask at the same time share one piece of work. */
export function once<Args extends (string | number | undefined)[], T>(work: (...key: Args) => T): (...key: Args) => T {
  const results = new Map<string, T>();
  return (...key) => {
    const name = key.join('\0').replace(/\0+$/, '');
    if (!results.has(name)) results.set(name, work(...key));
    return results.get(name) as T;
  };
}
