import { expect, test } from 'vitest';
import { upgrade } from '../../src/upgrade/upgrade.js';
import { when } from '../../src/when/when.js';
import { readFiles, writeFiles } from '../support/folder.js';
import { changes, TestProject, verdicts } from '../support/project.js';
import { TestUpstream } from '../support/upstream.js';

const wait = (value: string) => ({ 'wait.go': `package a\n\nvar wait = ${value}\n` });
const IN_SOURCE = { file: 'wait.go', symbol: 'wait' };
const claimOf = (keys = {}) => ({ says: 'It waits.', evidence: [IN_SOURCE], ...keys });

test('30 minutes that become 30 seconds are a change to every command, and 1800 seconds are none', async () => {
  const upstream = new TestUpstream(wait('30 * time.Minute')).tag('v1.0.0');
  const project = new TestProject(upstream, { claims: { wait: claimOf({ value: 30 }) } });
  await project.check();

  upstream.commit(wait('29*time.Minute + 60*time.Second'));
  expect(changes(await project.check())).toEqual([]);

  upstream.commit(wait('30 * time.Second'));
  const result = await project.check();
  expect(changes(result)).toEqual(['verdict wait main: holds > fails', 'value wait main: 1800 > 30']);
  expect(result.claims[0].at.main.evidence[0]).toMatchObject({ value: '30', amount: 30, unit: 's' });
  const status = readFiles(project.folder)['reports/widget/README.md'];
  expect(status).toContain('✗ fails: `30 seconds`');
  expect(status).toContain('`30 seconds` in `');

  const [watch, options] = [await project.watch(), { cache: project.cache, from: 'v1.0.0', to: 'main' }];
  expect((await upgrade(watch, options)).claims).toMatchObject([{ before: 'holds', after: 'fails' }]);
  expect((await when(watch, { ...options, claim: 'wait' })).steps).toMatchObject([
    { before: '30 minutes', after: '30 seconds' },
  ]);
});

test('a new pin that gives a bare number another unit is told, and is no news that the claim holds', async () => {
  const upstream = new TestUpstream(wait('30 * time.Second')).tag('v1.0.0');
  upstream.commit(wait('30 * time.Minute'));
  const claims = { wait: claimOf({ value: 30 }) };
  const project = new TestProject(upstream.tag('v1.1.0'), { guides: ['../g.md'], claims });
  const facts = ['wait = 30', 'wait = 30 minutes'];
  writeFiles(project.folder, { 'g.md': facts.map((fact) => `<!-- rests-on: ${fact} -->\nIt waits.\n`).join('\n') });
  await project.check();
  project.editWatch({ release: 'v1.1.0' });
  expect(await project.check()).toMatchObject({
    changes: [],
    notices: [expect.stringContaining('meant 30 seconds at v1.0.0, and means 30 minutes at v1.1.0')],
    stale: [{ stated: '30', now: '30 minutes' }],
  });
});

test('a change of the unit alone is shown with both units', async () => {
  const upstream = new TestUpstream(wait('30 * time.Minute')).tag('v1.0.0');
  const project = new TestProject(upstream, { claims: { wait: claimOf() } });
  await project.check();
  upstream.commit(wait('30 * time.Second'));
  expect(changes(await project.check())).toEqual(['value wait main: 30 minutes > 30 seconds']);
});

test('docs, source and claim agree on an amount however each spells it, or it is unknown', async () => {
  const upstream = new TestUpstream({
    ...wait('30 * time.Second'),
    'a.py': 'AGE = timedelta(hours=1, minutes=30)\nLIMIT = 16 << 20\nPOLL_MS = 500\nPAUSE = 300\n',
    'docs/a.md':
      '# A\n\nIt waits 30s. It lasts 90 minutes. It takes 16 MiB. It polls each 500 seconds. It pauses 5m.\n',
  }).tag('v1.0.0');
  const pair = (match: string, symbol: string, keys = {}) =>
    claimOf({ evidence: [{ page: 'a.md', match }, symbol === 'wait' ? IN_SOURCE : { file: 'a.py', symbol }], ...keys });
  const claims = {
    wait: pair('waits (\\w+)', 'wait', { value: '0.5m' }),
    age: pair('lasts (\\d+)', 'AGE'),
    limit: pair('takes (\\d+ MiB)', 'LIMIT', { value: 16777216 }),
    poll: pair('each (\\d+)', 'POLL_MS'),
    unsure: pair('pauses (\\w+)', 'PAUSE'),
    settled: pair('pauses (\\w+)', 'PAUSE', { value: '5 minutes' }),
  };
  const result = await new TestProject(upstream, { docs: { from: 'git:{version}:docs' }, claims }).check();
  expect(Object.keys(claims).map((id) => verdicts(result, id).main)).toEqual([
    'holds',
    'holds',
    'holds',
    'contradicted',
    'unknown',
    'holds',
  ]);
  expect(result.problems.map(({ message }) => message)).toEqual([
    'unsure: whether 5m and 300 agree depends on a unit that nothing gives; give the claim a value with a unit',
  ]);
});
