import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Debouncer } from '../../src/daemon/debouncer.js';

beforeEach(() => void vi.useFakeTimers({ now: 0 }));
afterEach(() => void vi.useRealTimers());

function pacing(runMs: number) {
  const starts: number[] = [];
  const work = () => {
    starts.push(Date.now());
    return new Promise<void>((resolve) => setTimeout(resolve, runMs));
  };
  return { starts, debouncer: new Debouncer(work, { quietMs: 2000, longestMs: 30_000 }) };
}

async function hints(debouncer: Debouncer, amount: number, apartMs: number) {
  for (let sent = 0; sent < amount; sent++) {
    debouncer.hint();
    await vi.advanceTimersByTimeAsync(apartMs);
  }
}

test.each([
  [1, [2999]],
  [10, [11_990]],
  [55, [30_000, 56_945]],
])('1,000 hints %i ms apart cause at most two runs of 1 ms, the last after them all', async (apartMs, expected) => {
  const { debouncer, starts } = pacing(1);
  await hints(debouncer, 1000, apartMs);
  await vi.runAllTimersAsync();
  expect(starts).toEqual(expected);
});

test('a steady stream puts no run off for longer than the limit', async () => {
  const { debouncer, starts } = pacing(1);
  await hints(debouncer, 100, 1000);
  expect(starts).toEqual([30_000, 60_000, 90_000]);
});

test('whatever is asked for during a run makes one more, after it', async () => {
  const { debouncer, starts } = pacing(10_000);
  debouncer.now();
  debouncer.now();
  await hints(debouncer, 3, 3000);
  debouncer.hint();
  await vi.runAllTimersAsync();
  expect(starts).toEqual([0, 10_000]);
});

test('stopping waits for the present run, and drops what was asked for', async () => {
  const { debouncer, starts } = pacing(10_000);
  debouncer.now();
  debouncer.now();
  debouncer.hint();
  const stoppedAt = debouncer.stop().then(() => Date.now());
  debouncer.hint();
  await vi.runAllTimersAsync();
  expect([starts, await stoppedAt]).toEqual([[0], 10_000]);
});
