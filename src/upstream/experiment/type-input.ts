import type { Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Experiment } from '../../watch/experiment.js';

/** Ctrl-D ends many programs at once, so it waits longer than a line does, to outlast a backoff. */
const PAUSES_BEFORE_END = 3;

/** Gives a program its input. In a terminal it waits for quiet before each line, as a person waits for the prompt. */
export async function typeInput(
  keyboard: Writable,
  { input = [], terminal, pause = 1 }: Pick<Experiment, 'input' | 'terminal' | 'pause'>,
  lastBusy: () => number,
): Promise<void> {
  if (!terminal) {
    keyboard.end(input.map((line) => `${line}\n`).join(''));
    return;
  }
  const typeAfter = async (seconds: number, keys: string): Promise<void> => {
    const since = performance.now();
    const left = (): number => Math.max(since, lastBusy()) + seconds * 1000 - performance.now();
    while (keyboard.writable && left() > 0) await sleep(left(), undefined, { ref: false });
    if (keyboard.writable) keyboard.write(keys);
  };
  for (const line of input) await typeAfter(pause, `${line}\r`);
  await typeAfter(pause * PAUSES_BEFORE_END, '\x04');
}
