import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, utimesSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CLI } from '../support/cli.js';
import { worldWithNews } from './world.js';

const KILLS = Number(process.env.KILLS ?? 6);

async function publishKilledAt({ project, env }: Awaited<ReturnType<typeof worldWithNews>>, step?: number) {
  const args = [
    '--require',
    resolve('test/faults/kill-at-step.cjs'),
    CLI,
    'check',
    '--publish',
    'me/notes',
    '--cache',
    project.cache,
  ];
  const child = spawn(process.execPath, args, {
    cwd: project.folder,
    env: { ...process.env, ...env, KILL_AT: String(step) },
    detached: true,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const [stderr, [, signal]] = await Promise.all([text(child.stderr), once(child, 'close')]);
  // The next run would wait ten seconds for the dead run's locks.
  for (const folder of [join(project.folder, 'snapshots'), join(project.cache, 'git')]) {
    for (const name of readdirSync(folder)) if (name.endsWith('.lock')) utimesSync(join(folder, name), 0, 0);
  }
  return { signal, steps: Number(/(\d+) steps/.exec(stderr)?.[1]) };
}

test(`killed at ${KILLS} seeded points, check --publish loses no change and doubles no issue`, {
  timeout: 60_000 + KILLS * 30_000,
}, async () => {
  const world = await worldWithNews();
  const { steps } = await publishKilledAt(world);
  await world.expectNothingLostOrDoubled();
  const every = Array.from({ length: steps }, (_, index) => index + 1);
  const order = fc.sample(fc.shuffledSubarray(every, { minLength: steps }), {
    seed: 8,
    numRuns: Math.ceil(KILLS / steps),
  });
  for (const step of order.flat().slice(0, KILLS)) {
    world.rewind();
    expect((await publishKilledAt(world, step)).signal, `step ${step} of ${steps}`).toBe('SIGKILL');
    await world.expectNothingLostOrDoubled();
  }
});

test.each([
  ['a 500', false],
  ['a lost reply', true],
])('when each outside request in turn gets %s, no change is lost and no issue doubled', async (_name, lost) => {
  const struck: string[] = [];
  const world = await worldWithNews();
  for (let nth = 1; ; nth++) {
    world.rewind();
    Object.assign(world.fault, { nth, lost });
    const { problems } = await world.check();
    if (!world.fault.struck) break;
    struck.push(world.fault.struck);
    expect(problems, world.fault.struck).not.toEqual([]);
    await world.expectNothingLostOrDoubled();
  }
  for (const kind of [/git-upload-pack/, /\/docs\//, /graphql/, /^POST \/repos/, /^PATCH/])
    expect(struck).toContainEqual(expect.stringMatching(kind));
});
