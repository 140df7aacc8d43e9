import { vi } from 'vitest';

/** Repeats the assertion until it passes, however busy the machine is, and gives its result. */
export function until<T>(assertion: () => T | Promise<T>) {
  return vi.waitFor(assertion, { timeout: 120_000, interval: 25 });
}
