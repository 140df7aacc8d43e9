import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commitAndPush } from '../../src/action/commit.js';
import { writeFiles } from '../support/folder.js';
import { git } from '../support/git.js';
import { Origin } from './runner.js';

const state = (name: string) => [`snapshots/${name}`, `reports/${name}`];

function start() {
  const origin = new Origin({ 'snapshots/a/s.json': 'old', 'snapshots/b/s.json': 'old', 'guide.md': 'old', x: 'old' });
  const folder = origin.checkOut();
  writeFiles(folder, { 'snapshots/a/s.json': 'ours', 'reports/a/2.md': 'ours', 'snapshots/b/s.json': 'ours' });
  const push = () => commitAndPush(folder, [state('a'), state('b'), ['guide.md']], 'Check', async () => {});
  const hook = (name: string, script: string) => {
    writeFiles(origin.folder, { [`hooks/${name}`]: `#!/bin/sh\n${script}\n` });
    chmodSync(join(origin.folder, 'hooks', name), 0o755);
  };
  return { origin, folder, push, hook };
}

test('where another run or a writer came first, their side stands whole, and the rest is pushed', async () => {
  const { origin, folder, push } = start();
  writeFiles(folder, { 'guide.md': 'ours' });
  origin.push({ 'snapshots/a/s.json': 'theirs', 'guide.md': 'theirs' });
  expect(await push()).toEqual(['snapshots/a', 'reports/a', 'guide.md']);
  expect(['snapshots/a/s.json', 'guide.md', 'snapshots/b/s.json'].map(origin.read, origin)).toEqual([
    'theirs',
    'theirs',
    'ours',
  ]);
  expect(() => origin.read('reports/a/2.md')).toThrow();
  expect(git(folder, ['status', '--porcelain'])).toBe('');
});

test('what other steps left in the checkout is neither pushed nor lost', async () => {
  const { origin, folder, push } = start();
  writeFiles(folder, { x: 'edited', 'new.txt': 'new' });
  git(folder, ['add', 'x']);
  origin.push({ y: 'theirs' });
  await push();
  expect([origin.read('x'), origin.read('reports/a/2.md')]).toEqual(['old', 'ours']);
  expect(git(folder, ['status', '--porcelain'])).toMatch(/^M\s+x\n\?\? new.txt$/);
});

test('a push that fails once is made again', async () => {
  const { origin, push, hook } = start();
  hook('pre-receive', '[ -e failed ] || { touch failed; exit 1; }');
  await push();
  expect(origin.log()).toEqual(['Check', 'Edit']);
});

test('a protected branch and a checkout of no branch are named', async () => {
  const { folder, push, hook } = start();
  hook('pre-receive', 'echo protected; exit 1');
  await expect(push()).rejects.toThrow(/refused \(remote: protected.*"contents: write"/s);
  git(folder, ['checkout', '-q', '--detach']);
  writeFiles(folder, { 'guide.md': 'ours' });
  await expect(push()).rejects.toThrow('set the input commit to false');
});
