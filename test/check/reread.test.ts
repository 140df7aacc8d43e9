import { readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { auditStory, config, reference } from '../audit/story.js';
import { docsSite, html } from '../support/docs.js';
import { readFiles, writeFiles } from '../support/folder.js';
import { changes, type TestProject } from '../support/project.js';
import { code, IN_DOCS, pagesBranchStory, retriesStory } from '../support/retries.js';
import { storedState } from '../support/stored.js';

// The fixture was written by the first release, and must never be regenerated.

test('what the first release misread is a notice, once, and no change', async () => {
  const { run, folder } = storedState('read-better', 'kettle');
  const result = await run();
  expect(result).toMatchObject({ changes: [], report: null });
  expect(result.notices).toEqual(
    expect.arrayContaining([
      expect.stringContaining('the latest release is v1.2.3.1, and not v1.2.3'),
      expect.stringContaining('#7 is released in v1.2.3.1'),
    ]),
  );
  const written = readFiles(join(folder, 'snapshots'));
  expect(await run()).toMatchObject({ changes: [], notices: [] });
  expect(readFiles(join(folder, 'snapshots'))).toEqual(written);
});

test('real changes in that same run are reported, and nothing else is', async () => {
  const { run, folder, commit, git } = storedState('read-better', 'kettle');
  const source = git(['show', 'main:kettle.go']);
  commit('Try more often', { 'kettle.go': source.replace('retries = 2', 'retries = 3') });
  const usage = readFileSync(join(folder, 'site/v1.2.3/usage.md'), 'utf8');
  writeFiles(folder, { 'site/v1.2.3/usage.md': usage.replace('the water', 'the tea') });
  expect(changes(await run())).toEqual([
    'verdict retries main: holds > contradicted',
    'value retries main: 2 > 3',
    'wording usage.md#waiting v1.2.3',
  ]);
});

test('a release that came since is compared with the one that the first release overlooked', async () => {
  const { run, commit, git } = storedState('read-better', 'kettle');
  commit('Prepare', { 'notes.txt': 'Nothing much.' });
  git(['tag', 'v1.2.3.2', 'main']);
  expect(changes(await run())).toEqual(['release v1.2.3.2 v1.2.3.2: v1.2.3.1 > v1.2.3.2']);
});

/** Makes the snapshot one that another build wrote, which took some text for other text. */
function misread(project: TestProject, ...swaps: [string | RegExp, string][]) {
  const text = JSON.stringify({ ...project.snapshot(), readBy: 'another build' });
  const edited = swaps.reduce((rest, [right, wrong]) => rest.replaceAll(right, wrong), text);
  expect(edited).not.toBe(text);
  writeFiles(project.folder, { 'snapshots/widget/snapshot.json': edited });
}

test('a misread value counts as what it was, so a change from it is told with the right values', async () => {
  const { upstream, publish, project } = pagesBranchStory();
  await project.check();
  misread(project, [/("url":"[^"]*","value":)"2"/g, '$1"9"']);
  upstream.commit(code(3));
  publish(5);
  expect(changes(await project.check()).filter((change) => change.startsWith('value'))).toEqual([
    'value retries v1.0.0: 2 > 5',
    'value retries main: 2 > 3',
  ]);
});

test('on a site, stored text that is still on the page was misread, even after an outage', async () => {
  const text = (aside: string) =>
    html(`<h2 id="retries">Retries<button>Link here</button></h2><p>A call is retried 2 times. ${aside}</p>`);
  const site = await docsSite({ 'v1.0.0/a.html': text(''), 'v1.0.0/b.html': text(''), '*': text('') });
  const claims = Object.fromEntries(['a', 'b'].map((id) => [id, { evidence: [{ ...IN_DOCS, page: `${id}.html` }] }]));
  const { project } = retriesStory({ docs: { from: site.from }, claims });
  await project.check();
  misread(project, ['["Retries",', '["Retries Link here",']);
  await project.check({ offline: true });
  site.routes['v1.0.0/b.html'] = text('It then gives up.');
  const result = await project.check();
  expect(changes(result)).toEqual(['wording b.html#retries v1.0.0']);
  expect(result.notices).toContainEqual(expect.stringContaining('the text cited from a.html'));
});

test('an outage of git puts the second reading off until it is over', async () => {
  const { upstream, project } = retriesStory();
  await project.check();
  misread(project, [/(RETRIES: u32 = 2;","stance":)"supports"/g, '$1"refutes"']);
  renameSync(upstream.folder, `${upstream.folder}.away`);
  expect(changes(await project.check())).toEqual([]);
  renameSync(`${upstream.folder}.away`, upstream.folder);
  expect(await project.check()).toMatchObject({ changes: [], notices: [expect.stringContaining('retries')] });
});

test('a finding that an older audit overlooked is no news, and a new one is', async () => {
  const { upstream, project } = auditStory(reference('5'), { audit: true });
  await project.check();
  misread(project, [/"findings":\[\{.*?\}\],"gaps"/g, '"findings":[],"gaps"']);
  upstream.commit({ 'src/config.rs': config()['src/config.rs'].replace('{ 0.8 }', '{ 0.9 }') });
  const result = await project.check();
  expect(result.changes.map(({ version, detail }) => `${version} ${detail}`)).toEqual([
    expect.stringMatching(/^main .*warn_ratio/),
  ]);
  expect(result.notices).toContainEqual(expect.stringContaining('max_retries'));
});

test('a unit that changed since is seen, though the first release stored none', async () => {
  const { run, commit, git } = storedState('read-better', 'kettle');
  commit('Wait longer', { 'kettle.go': git(['show', 'main:kettle.go']).replace('Second', 'Minute') });
  expect(changes(await run())).toContain('value wait main: 30 seconds > 30 minutes');
});
