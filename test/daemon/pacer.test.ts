import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Pacer } from '../../src/daemon/pacer.js';

beforeEach(() => void vi.useFakeTimers({ now: 0 }));
afterEach(() => void vi.useRealTimers());

function pacing(runMs: number) {
  const starts: number[] = [];
  const work = () => {
    starts.push(Date.now());
    return new Promise<void>((resolve) => setTimeout(resolve, runMs));
  };
  return { starts, pacer: new Pacer(work, { quietMs: 2000, longestMs: 30_000 }) };
}

async function hints(pacer: Pacer, amount: number, apartMs: number) {
  for (let sent = 0; sent < amount; sent++) {
    pacer.hint();
    await vi.advanceTimersByTimeAsync(apartMs);
  }
}

test.each([
  [1, [2999]],
  [10, [11_990]],
  [55, [30_000, 56_945]],
])('1,000 hints %i ms apart cause at most two runs of 1 ms, the last after them all', async (apartMs, expected) => {
  const { pacer, starts } = pacing(1);
  await hints(pacer, 1000, apartMs);
  await vi.runAllTimersAsync();
  expect(starts).toEqual(expected);
});

test('a steady stream puts no run off for longer than the limit', async () => {
  const { pacer, starts } = pacing(1);
  await hints(pacer, 100, 1000);
  expect(starts).toEqual([30_000, 60_000, 90_000]);
});

test('whatever is asked for during a run makes one more, after it', async () => {
  const { pacer, starts } = pacing(10_000);
  pacer.now();
  pacer.now();
  await hints(pacer, 3, 3000);
  pacer.hint();
  await vi.runAllTimersAsync();
  expect(starts).toEqual([0, 10_000]);
});

test('stopping waits for the present run, and drops what was asked for', async () => {
  const { pacer, starts } = pacing(10_000);
  pacer.now();
  pacer.now();
  pacer.hint();
  const stoppedAt = pacer.stop().then(() => Date.now());
  pacer.hint();
  await vi.runAllTimersAsync();
  expect([starts, await stoppedAt]).toEqual([[0], 10_000]);
});
