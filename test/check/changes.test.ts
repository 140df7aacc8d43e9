import { expect, test } from 'vitest';
import { writeFiles } from '../support/folder.js';
import { changes, TestProject, verdicts } from '../support/project.js';
import { code, IN_DOCS, IN_SOURCE, page, pagesBranchStory, RETRIES, retriesStory } from '../support/retries.js';
import { TestUpstream } from '../support/upstream.js';

test('the first run is a baseline, and a quiet run writes nothing until a week has passed', async () => {
  const { upstream, project } = retriesStory();
  const first = await project.check();
  expect(first).toMatchObject({ format: 1, watch: 'widget', baseline: true, changes: [], problems: [] });
  expect(first.versions.map(({ roles }) => roles)).toEqual([['release', 'latest'], ['branch']]);
  expect(verdicts(first)).toEqual({ 'v1.0.0': 'holds', main: 'holds' });
  const written = project.files();

  const head = upstream.commit({ 'src/config.rs': '// Moved down.\n\npub const RETRIES: u64 = 2;\n' });
  project.wait(6 * 24);
  expect((await project.check()).claims[0]?.at.main?.evidence[1]?.url).toContain(`${head}/src/config.rs#L3`);
  expect(project.files()).toEqual(written);

  project.wait(24);
  await project.check();
  expect(project.snapshot().checked).toBe(project.now.toISOString());
  expect(project.reports()).toHaveLength(1);
});

test('a default that changes on the branch is reported once, with what it means for the pin', async () => {
  const { upstream, project } = retriesStory();
  await project.check();
  upstream.commit(code(3));
  expect(changes(await project.check())).toEqual([
    'verdict retries main: holds > contradicted',
    'value retries main: 2 > 3',
  ]);
  const report = project.files()[project.reports()[1] ?? ''];
  expect(report).toContain('At v1.0.0, which you run, this claim is true.');
  expect(report).toContain('const RETRIES: u32 = 3;');
  expect(changes(await project.check())).toEqual([]);
  expect(project.reports()).toHaveLength(2);
});

test('a dry run finds the change and leaves it for the next run', async () => {
  const { upstream, project } = retriesStory();
  await project.check();
  const written = project.files();
  upstream.commit({ 'src/config.rs': '// const RETRIES: u32 = 2;\n' });
  const expected = ['verdict retries main: holds > docs-only', 'evidence-lost retries main: 2 > missing'];
  expect(changes(await project.check({ dryRun: true }))).toEqual(expected);
  expect(project.files()).toEqual(written);
  expect(changes(await project.check())).toEqual(expected);
});

test('a new release is compared with the one before it, as soon as its docs are out', async () => {
  const { upstream, publish, project } = retriesStory();
  upstream.commit(code(3));
  publish('main', page(3));
  await project.check();
  upstream.tag('v1.1.0').tag('v2.0.0-rc.1');
  const early = await project.check();
  expect(changes(early)).toEqual(['release v1.1.0 v1.1.0: v1.0.0 > v1.1.0']);
  expect(early.claims[0]?.at['v1.1.0']).toMatchObject({ verdict: 'unknown' });
  expect(early.claims[0]?.at['v1.1.0']?.lastKnown).toBeUndefined();
  expect(project.files()['reports/widget/README.md']).toMatch(/^# widget\n\n\*\*A newer release is out: v1\.1\.0/);

  publish('v1.1.0', page(3));
  expect(changes(await project.check())).toEqual([
    'verdict retries v1.1.0: holds > fails',
    'value retries v1.1.0: 2 > 3',
    'wording config.md#retries v1.1.0',
  ]);
  expect(changes(await project.check())).toEqual([]);
});

test("a release's own number in its docs is no edit", async () => {
  const { upstream, publish, project } = retriesStory();
  publish('v1.0.0', page(2, 'Install 1.0.0.'));
  await project.check();
  upstream.tag('v1.1.0');
  publish('v1.1.0', page(2, 'Install 1.1.0.'));
  expect(changes(await project.check())).toEqual(['release v1.1.0 v1.1.0: v1.0.0 > v1.1.0']);
});

test('wording on the pin makes a report, and wording on the branch waits for one', async () => {
  const { publish, project } = retriesStory();
  await project.check();
  publish('main', page(2, 'Be quick.'));
  project.wait(8 * 24);
  expect(changes(await project.check())).toEqual([]);
  publish('v1.0.0', page(2, 'Be calm.'));
  expect(changes(await project.check())).toEqual([
    'wording config.md#retries v1.0.0',
    'wording config.md#retries main',
  ]);
  expect(project.files()[project.reports()[1] ?? '']).toContain('Be <del>patient.</del> <ins>quick.</ins>');
  expect(changes(await project.check())).toEqual([]);
});

test('a new pin lists no change, and an edited claim starts afresh, alone', async () => {
  const other = { value: 2, evidence: [IN_SOURCE] };
  const { upstream, publish, project } = retriesStory({ claims: { retries: RETRIES, other } });
  await project.check();
  upstream.tag('v1.1.0');
  publish('v1.1.0', page(5));
  project.editWatch({ release: 'v1.1.0' });
  expect(changes(await project.check())).toEqual([]);

  upstream.commit(code(3));
  project.editWatch({ claims: { retries: { ...RETRIES, value: 3 }, other } });
  expect(changes(await project.check())).toEqual(['verdict other main: holds > fails', 'value other main: 2 > 3']);
});

test('an observation that was not repeated is never a fix', async () => {
  const seen = { seen: '2026-01-01', at: 'v1.0.0', note: 'It was not retried.', refutes: true };
  const { upstream, publish, project } = retriesStory({
    claims: { retries: { ...RETRIES, evidence: [IN_DOCS, IN_SOURCE, seen] } },
  });
  await project.check();
  upstream.tag('v1.1.0');
  publish('v1.1.0', page(2));
  const result = await project.check();
  expect(verdicts(result)).toEqual({ 'v1.0.0': 'contradicted', 'v1.1.0': 'holds', main: 'holds' });
  expect(result.claims[0]?.at['v1.1.0']?.notRechecked).toBe(true);
  expect(changes(result)).toEqual(['release v1.1.0 v1.1.0: v1.0.0 > v1.1.0']);
  expect(project.files()['reports/widget/README.md']).toContain(
    '| ≠ contradicted | … not rechecked | … not rechecked |',
  );
});

test('a contradiction waits an hour for the site, even while its file keeps changing', async () => {
  const { upstream, project } = retriesStory();
  await project.check();
  const written = project.files();
  upstream.commit(code(3), 'Retry more', project.now);
  project.wait(0.5);
  const early = await project.check();
  expect(changes(early)).toEqual([]);
  expect(early.claims[0]?.at.main).toMatchObject({ verdict: 'contradicted', waiting: true });
  expect(project.files()).toEqual(written);

  project.wait(0.6);
  upstream.commit({ 'src/config.rs': 'const RETRIES: u32 = 3;\nconst OTHER: u8 = 1;\n' }, 'Unrelated', project.now);
  expect(changes(await project.check())).toContain('verdict retries main: holds > contradicted');
});

test('a site that catches up within the hour was never contradicted', async () => {
  const { upstream, publish, project } = retriesStory();
  await project.check();
  upstream.commit(code(3), 'Retry more', project.now);
  await project.check();
  publish('main', page(3));
  expect(changes(await project.check())).toEqual([
    'verdict retries main: holds > fails',
    'value retries main: 2 > 3',
    'wording config.md#retries main',
  ]);
});

test('a tracked fix is followed from open to released, through an outage of the tracker', async () => {
  const { upstream, project } = retriesStory({
    claims: {},
    issues: '../issues.json',
    track: [{ number: 7, fixedBy: 8 }],
  });
  const tracker = (state: string, labels: string[], pr: string) =>
    writeFiles(project.folder, {
      'issues.json': JSON.stringify([
        {
          number: 7,
          title: 'No retry',
          state,
          labels: labels.map((name) => ({ name })),
          url: 'https://github.com/acme/widget/issues/7',
        },
        { number: 8, title: 'Retry', state: pr, labels: [], url: 'https://github.com/acme/widget/pull/8' },
      ]),
    });
  tracker('OPEN', ['bug'], 'OPEN');
  await project.check();
  writeFiles(project.folder, { 'issues.json': null });
  const down = await project.check();
  expect(changes(down)).toEqual([]);
  expect(down.tracked[0]).toMatchObject({ state: 'unknown', lastKnown: { state: 'open', labels: ['bug'] } });

  upstream.commit({ 'fix.txt': 'fixed' }, 'Retry (#8)');
  tracker('CLOSED', ['bug', 'done'], 'MERGED');
  expect(changes(await project.check())).toEqual([
    'delivery #7: unmerged > branch-only',
    'state #7: open > closed',
    'labels #7: bug > bug, done',
  ]);
  upstream.tag('v1.1.0');
  await project.check();
  expect(project.snapshot().reports.at(-1).title).toBe('#7 is released in v1.1.0 (and 1 more)');
});

test('a report lists the paragraphs that its change makes stale', async () => {
  const { upstream, project } = retriesStory({ guides: ['../guide.md'] });
  writeFiles(project.folder, {
    'guide.md': '<!-- rests-on: retries = 2 -->\nTwice.\n\n<!-- rests-on: retries@branch = holds -->\nStill.\n',
  });
  await project.check();
  upstream.commit(code(3));
  expect((await project.check()).stale).toMatchObject([{ file: 'guide.md', line: 5, now: 'contradicted' }]);
  expect(project.files()[project.reports()[1] ?? '']).toContain(
    '`guide.md:5` states `retries@branch = holds`; now `contradicted`',
  );
});

test('after a baseline that could read nothing, the first reading is pointed out once', async () => {
  const { upstream, project } = retriesStory();
  project.editWatch({ git: `${upstream.folder}/gone` });
  await project.check();
  project.editWatch({ git: upstream.folder });
  expect(await project.check()).toMatchObject({ changes: [], notices: [expect.stringContaining('first reading')] });
  expect((await project.check()).notices).toEqual([]);
});

test('docs on a branch of their own are read again when that branch moves, though the release does not', async () => {
  const { publish, project } = pagesBranchStory();
  await project.check();
  expect(changes(await project.check())).toEqual([]);
  publish(5);
  expect(verdicts(await project.check())).toEqual({ 'v1.0.0': 'contradicted', main: 'holds' });
});

test("editing a plain command's script is no upstream change", async () => {
  const project = new TestProject(new TestUpstream({ a: '' }).tag('v1.0.0'), {
    experiments: { trial: { command: ['sh', 'trial.sh'] } },
    claims: { model: { value: 'm1', evidence: [{ run: 'trial', match: 'model (\\w+)' }] } },
  });
  writeFiles(project.folder, { 'watches/trial.sh': 'echo model m1' });
  expect(verdicts(await project.check({ run: true }))).toEqual({ 'v1.0.0': 'holds', main: 'holds' });

  writeFiles(project.folder, { 'watches/trial.sh': 'echo model m22' });
  expect(verdicts(await project.check({ dryRun: true }))).toEqual({ 'v1.0.0': 'unknown', main: 'unknown' });
  const result = await project.check({ run: true });
  expect([verdicts(result), result.changes]).toEqual([{ 'v1.0.0': 'fails', main: 'fails' }, []]);
});
