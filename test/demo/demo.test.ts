import { join } from 'node:path';
import { expect, test } from 'vitest';
import { demo } from '../../src/demo/demo.js';
import { stilltrueProcess } from '../support/cli.js';
import { readFiles, tempFolder, writeFiles } from '../support/folder.js';
import { verdicts } from '../support/project.js';

test('the demo tells its story, and the committed output is current (renew it with "npm run demo")', async () => {
  const state = tempFolder();
  const { steps } = await demo(state);
  expect(steps.map(({ result }) => verdicts(result, 'resumes'))).toEqual([
    { 'v1.0.0': 'contradicted', main: 'contradicted' },
    { 'v1.0.0': 'contradicted', main: 'holds' },
    { 'v1.0.0': 'contradicted', 'v1.1.0': 'holds', main: 'holds' },
  ]);
  expect(steps[1]?.result.notices).toEqual([expect.stringContaining('moved to src/defaults.ts')]);
  expect(steps[2]?.result.events).toContainEqual(
    expect.objectContaining({ subject: 'retries-default', commit: expect.anything() }),
  );
  for (const folder of ['snapshots/example', 'reports/example']) {
    expect(readFiles(folder)).toEqual(readFiles(join(state, folder)));
  }
});

test('the demo ends with the paragraph that went stale, and leaves only a snapshot and reports', async () => {
  const folder = tempFolder();
  const { status, stdout } = await stilltrueProcess(folder, ['demo']);
  expect(status).toBe(0);
  expect(stdout.split('━━').at(-1)).toMatch(
    /1 paragraph is stale:\n {2}guides\/lantern.md:7 .*only on main.*\n {4}#12: states branch-only, now released/,
  );
  expect(Object.keys(readFiles(folder)).filter((name) => !/^(snapshots|reports)\/example\//.test(name))).toEqual([]);
});

test('a second demo replaces the reports of the first, but never the snapshot of a real watch', async () => {
  const state = tempFolder();
  await demo(state);
  const files = readFiles(state);
  const snapshot = 'snapshots/example/snapshot.json';
  writeFiles(state, {
    [snapshot]: files[snapshot].replace(/0002-\w+/, '0002-earlier'),
    'reports/example/0002-earlier.md': 'Of an earlier story.',
  });
  await demo(state);
  expect(readFiles(state)).toEqual(files);

  writeFiles(state, { [snapshot]: JSON.stringify({ ...JSON.parse(files[snapshot]), repo: 'acme/widget' }) });
  await expect(demo(state)).rejects.toThrow('is of acme/widget');
});
