import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { listSettings, renderSettings } from '../../src/upgrade/list-settings.js';
import { subjectFromFlags } from '../../src/watch/load.js';
import { stilltrue } from '../support/cli.js';
import { tempFolder } from '../support/folder.js';
import { TestUpstream } from '../support/upstream.js';
import { schemaOf } from './support.js';

const scripts = Object.fromEntries(Array.from({ length: 60 }, (_, n) => [`lib/m${n}.py`, `A = ${n}`]));
const upstream = new TestUpstream({ 'README.md': 'Soon.' }).tag('v0.1.0');
upstream.commit({
  ...scripts,
  'schema.json': schemaOf({ retries: 2, token: null }),
  'main.go': 'package main\nimport "flag"\nvar wait = flag.Int("wait", 5, "")\n',
});
upstream.tag('v1.0.0');

/** The settings of a copy that lacks the content of one file. */
function without(path: string) {
  const copy = new TestUpstream(upstream);
  const id = copy.git('rev-parse', `HEAD:${path}`);
  rmSync(`${copy.folder}/.git/objects/${id.slice(0, 2)}/${id.slice(2)}`);
  return listSettings(subjectFromFlags({ git: copy.folder }), { cache: tempFolder() });
}

test('the command lists the latest release with no watch, and exits with 3 where it finds nothing', async () => {
  const run = (...args: string[]) =>
    stilltrue(tempFolder(), ['settings', ...args, '--repo', 'acme/widget', '--git', upstream.folder, '--offline']);
  const [found, nothing] = [await run('--json'), await run('v0.1.0')];

  expect(found.status).toBe(0);
  expect(JSON.parse(found.stdout).settings).toMatchObject([
    { key: '--wait', names: ['--wait', '-wait'], default: '5', url: expect.stringMatching(/main.go#L3$/) },
    { key: 'retries', default: '2' },
    { key: 'token', default: null },
  ]);
  expect(nothing).toMatchObject({ status: 3, stdout: expect.stringContaining('no settings were found') });
});

test('a reader that cannot look is a problem, and the others still give their settings', async () => {
  const result = await without('main.go');
  expect(result.settings.map(({ key }) => key)).toEqual(['retries', 'token']);
  expect(result.problems).toMatchObject([{ message: expect.stringContaining('main.go') }]);
});

test('one file of many that the clone lacks is a problem, and the rest is listed', async () => {
  const result = await without('lib/m7.py');
  expect(result.problems).toMatchObject([{ message: expect.stringContaining('lacks the content of lib/m7.py') }]);
  expect(renderSettings(result)).toContain('3 settings, 2 with a known default');
});

test('HEAD is what a local clone has checked out, also on no branch', async () => {
  const copy = new TestUpstream(upstream);
  copy.git('checkout', '--detach', 'v0.1.0');
  const { commit } = await listSettings(subjectFromFlags({ git: copy.folder }), {
    version: 'HEAD',
    cache: tempFolder(),
  });
  expect(commit).toBe(copy.git('rev-parse', 'v0.1.0^{commit}'));
});
