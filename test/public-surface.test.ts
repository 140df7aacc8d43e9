import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { SURFACE } from './support/surface.js';

// The fixture was recorded from the first release, commit a727492. Later releases may add to it: never record it again.
const released = JSON.parse(readFileSync('test/fixtures/released/surface.json', 'utf8'));

test.each(Object.keys(released))('nothing of the first release is gone from its %s', async (part) => {
  const now = new Set(await SURFACE[part]());
  expect(released[part].filter((fact) => !now.has(fact))).toEqual([]);
});

test('a program that was written against the types of the first release still compiles', () => {
  const compile = () =>
    execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'test/fixtures/released'], {
      stdio: 'inherit',
    });
  expect(compile).not.toThrow();
});
