import { renameSync } from 'node:fs';
import { expect, test } from 'vitest';
import { branchVersion } from '../../../src/upstream/git/versions.js';
import { tempFolder } from '../../support/folder.js';
import { listing, Story } from './story.js';

const merged = (number, oid, fields = {}) => ({ number, state: 'MERGED', mergeCommit: { oid }, ...fields });

test('git alone places a squashed PR, whatever the dates say', async () => {
  const story = new Story();
  const commit = story.commit({ 'c.js': 'one()' }, 'Retry (#5) (#7)');
  story.tag('v1.1.0-rc.1').tag('v1.10.0').tag('v1.2.0');
  story.commit({ 'd.js': 'two()' }, 'Backdated (#8)', new Date('2020-01-01'));
  expect(await story.item(7)).toMatchObject({
    kind: 'pr',
    state: 'merged',
    fromTracker: false,
    problems: [],
    delivery: { status: 'released', first: 'v1.2.0', commit },
  });
  expect(await story.delivery(8)).toMatchObject({
    status: 'branch-only',
    first: null,
    at: { 'v1.0.0': false, 'v1.10.0': false, main: true },
  });
  expect(await story.item(5)).toMatchObject({
    kind: 'unknown',
    delivery: { status: 'unknown', at: { main: null } },
    problems: [{ source: 'tracker', skipped: true }],
  });
});

test('a PR that commits only mention is unmerged if it has a pull ref', async () => {
  const story = new Story();
  story.git(
    'update-ref',
    'refs/pull/7/head',
    story.on('topic', 'main', () => story.edit('a.js', 5, 'retry()')),
  );
  story.edit('b.js', 5, 'other()', 'Do it another way (#8)\n\nCloses #7');
  for (const git of [story.folder, story.url]) {
    expect(await story.item(7, { git })).toMatchObject({
      kind: 'pr',
      problems: [],
      delivery: { status: 'unmerged', at: { main: false } },
    });
  }
});

test('a PR that was merged into another branch is not called unmerged', async () => {
  const story = new Story();
  story.git(
    'update-ref',
    'refs/pull/7/head',
    story.on('1.0.x', 'main', () => story.fix()),
  );
  expect(await story.delivery(7)).toMatchObject({ status: 'unknown', reason: expect.stringMatching(/another branch/) });
});

test('a rebased PR is all of its commits, found by the tracker or by its pull ref', async () => {
  const story = new Story();
  const parts = story.on('topic', 'main', () => [
    story.edit('a.js', 5, 'one()\ntwo()', 'Retry'),
    story.edit('b.js', 5, 'typo()', 'Fix a typo'),
  ]);
  story.edit('a.js', 30, 'meanwhile()');
  story.git('cherry-pick', ...parts);
  const commit = story.tag('v1.1.0').head();
  story.replay('revert', [commit], 'Keep the old spelling');
  const expected = { status: 'released', first: 'v1.1.0', commit, at: { main: true } };
  expect(await story.delivery(7, listing(merged(7, commit, { commits: [{}, {}] })))).toMatchObject(expected);
  story.git('update-ref', 'refs/pull/7/head', parts[1]);
  expect(await story.delivery(7)).toMatchObject(expected);
});

test("an issue's fix is fixedBy, else what closed it", async () => {
  const story = new Story();
  const fix = story.fix();
  story.tag('v1.1.0').edit('b.js', 5, 'later()', 'The real fix (#9)');
  const tracker = listing(
    { number: 1, state: 'CLOSED', closedByPullRequestsReferences: [{ number: 7 }] },
    merged(7, fix),
  );
  expect(await story.item(1, tracker)).toMatchObject({
    kind: 'issue',
    fixedBy: 7,
    fromTracker: true,
    delivery: { first: 'v1.1.0' },
  });
  expect(await story.item(1, { ...tracker, track: [{ number: 1, fixedBy: 9 }] })).toMatchObject({
    fixedBy: 9,
    delivery: { status: 'branch-only' },
  });
});

test.each([
  [{ state: 'OPEN' }, 'no-fix'],
  [{ state: 'CLOSED', stateReason: 'NOT_PLANNED' }, 'no-fix'],
  [{ state: 'CLOSED', stateReason: 'DUPLICATE' }, 'no-fix'],
  [{ state: 'CLOSED', stateReason: 'COMPLETED' }, 'unknown'],
  [{ state: 'OPEN', mergedAt: null }, 'unmerged'],
  [{ state: 'CLOSED', mergedAt: null }, 'unmerged'],
  [{ state: 'MERGED', mergeCommit: { oid: 'a'.repeat(40) } }, 'unknown'],
])('an item that is %j is %s', async (fields, status) => {
  const { delivery, problems } = await new Story().item(1, listing({ number: 1, ...fields }));
  expect(delivery).toMatchObject({ status, first: null, at: { main: status === 'unknown' ? null : false } });
  expect(problems).toHaveLength(status === 'unknown' ? 1 : 0);
});

test('with no tracker, a commit that closes an issue is its fix, where that is beyond doubt', async () => {
  const story = new Story();
  story.fix('Retry (#7)\n\nFixes #1, closes #4 and fixes other/fork#2. This does not fix #3.');
  story.tag('v1.1.0').edit('b.js', 5, 'again()', 'Try again\n\nFixes #4');
  expect(await story.item(1)).toMatchObject({
    kind: 'issue',
    state: 'unknown',
    fixedBy: 7,
    delivery: { first: 'v1.1.0' },
  });
  for (const number of [2, 3, 4]) expect(await story.delivery(number)).toMatchObject({ status: 'unknown' });
  expect(await story.delivery(1, listing({ number: 1, state: 'OPEN' }))).toMatchObject({ status: 'no-fix' });
});

test('offline, git still answers, and the tracker is a problem that nobody tried to read', async () => {
  const story = new Story();
  story.fix();
  expect(await story.item(7, { issues: 'github' }, { offline: true })).toMatchObject({
    delivery: { status: 'branch-only' },
    problems: [{ source: 'tracker', skipped: true }],
  });
});

test('a shallow clone is unknown until it is deepened', async () => {
  const story = new Story();
  story.git('update-ref', 'refs/pull/7/head', story.fix());
  story.tag('v1.1.0');
  const [git, cache] = [tempFolder(), tempFolder()];
  story.git('clone', '-q', '--depth=1', story.url, git);
  const keys = { git, release: 'v1.1.0' };
  for (const number of [7, 8]) {
    expect(await story.delivery(number, keys, { cache })).toMatchObject({
      status: 'unknown',
      reason: expect.stringMatching(/shallow/),
    });
  }
  story.git('-C', git, 'fetch', '-q', '--unshallow');
  expect(await story.delivery(7, keys, { cache })).toMatchObject({ status: 'released' });
});

test('a clone that lacks the content of a claimed revert is unknown', async () => {
  const story = new Story();
  story.git('revert', '--no-edit', story.fix());
  const git = tempFolder();
  story.git('clone', '-q', '--bare', '--filter=blob:none', story.url, git);
  expect(await story.delivery(7, { git })).toMatchObject({
    status: 'unknown',
    at: { main: null },
    reason: expect.stringMatching(/lacks their content/),
  });
});

test('a clone that could not be updated says nothing of what came since', async () => {
  const story = new Story();
  const options = { cache: tempFolder() };
  await story.delivery(7, { git: story.url }, options);
  story.fix();
  renameSync(story.folder, `${story.folder}-away`);
  expect(await story.delivery(7, { git: story.url }, options)).toMatchObject({
    status: 'unknown',
    at: { main: null },
    reason: expect.stringMatching(/could not be fetched/),
  });
});

test('an answer is kept until a tip moves', async () => {
  const story = new Story();
  const fix = story.fix();
  const cache = tempFolder();
  const ask = async (hideObjects = false) => {
    const { repository, deliveries } = await story.open({}, { cache });
    const branch = await branchVersion(repository);
    const objects = `${story.folder}/.git/objects`;
    if (hideObjects) renameSync(objects, `${objects}-away`);
    const [item] = await deliveries.track([{ number: 7 }], [branch]);
    if (hideObjects) renameSync(`${objects}-away`, objects);
    return item.delivery.status;
  };
  expect([await ask(), await ask(true)]).toEqual(['branch-only', 'branch-only']);
  story.git('revert', '--no-edit', fix);
  expect([await ask(true), await ask()]).toEqual(['unknown', 'reverted']);
});
