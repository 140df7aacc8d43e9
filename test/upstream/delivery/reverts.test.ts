import { expect, test } from 'vitest';
import { Story } from './story.js';

test.each([
  ['trailer', (fix) => `Fix the build\n\nThis reverts commit ${fix}.`],
  ['quoted subject', () => 'Revert "Retry a cut stream (#7)"'],
  ['subject that ends like the PR', () => 'revert: Retry a cut stream (#7)'],
  ['prose', () => 'Stop retrying (#9)\n\nThis reverts the retry introduced\nin #7.'],
  ['content alone', () => 'Fix the build (#9)'],
])('a revert is found by its %s', async (_, message) => {
  const story = new Story();
  const commit = story.fix();
  const revertedBy = story.replay('revert', [commit], message(commit));
  story.tag('v1.1.0');
  expect(await story.delivery(7)).toMatchObject({
    status: 'reverted',
    first: null,
    commit,
    revertedBy,
    at: { 'v1.1.0': false, main: false },
  });
});

test('a fix that shipped and was swept away by a rollback keeps its first release', async () => {
  const story = new Story();
  story.edit('a.js', 5, 'earlier()', 'Earlier work (#6)');
  story.fix();
  story.edit('a.js', 5, 'retry(2)', 'Later work (#9)');
  story.commit({ 'new.js': 'more()' }, 'More (#10)');
  story.commit({ 'new.js': 'better()' }, 'Improve it (#11)');
  story.tag('v1.1.0');
  story.git('read-tree', '-u', '--reset', 'v1.0.0');
  const revertedBy = story.commit({}, 'Roll back to last week');
  story.tag('v1.2.0');
  for (const number of [6, 7, 10, 11]) {
    expect(await story.delivery(number, { release: 'v1.1.0' })).toMatchObject({
      status: 'reverted',
      first: 'v1.1.0',
      revertedBy,
      at: { 'v1.1.0': true, 'v1.2.0': false, main: false },
    });
  }
});

test('a rollback that does not say so is one all the same', async () => {
  const story = new Story();
  story.fix();
  story.edit('b.js', 3, 'other()');
  story.git('read-tree', '-u', '--reset', 'v1.0.0');
  story.commit({}, 'Back to a known state');
  expect(await story.delivery(7)).toMatchObject({ status: 'reverted' });
});

test('a revert of the revert brings the fix back, and the release between lacks it', async () => {
  const story = new Story();
  story.git('revert', '--no-edit', story.fix());
  const revert = story.head();
  story.tag('v1.1.0').edit('a.js', 20, 'meanwhile()');
  story.git('revert', '--no-edit', revert);
  const commit = story.tag('v1.2.0').head();
  expect(await story.delivery(7, { release: 'v1.1.0' })).toMatchObject({
    status: 'released',
    first: 'v1.2.0',
    commit,
    at: { 'v1.1.0': false, 'v1.2.0': true, main: true },
  });
});

test('a PR that is picked again after a rollback is back, though it had to be fitted', async () => {
  const story = new Story();
  story.git('revert', '--no-edit', story.fix());
  story.edit('a.js', 5, 'meanwhile()');
  story.edit('a.js', 5, 'retry()', 'Retry a cut stream (#7)');
  expect(await story.delivery(7)).toMatchObject({ status: 'branch-only', at: { main: true } });
});

test('a revert on a release branch leaves the main branch alone', async () => {
  const story = new Story();
  const fix = story.fix();
  story.tag('v1.1.0').on('1.1.x', 'main', () => {
    story.git('revert', '--no-edit', fix);
    story.tag('v1.1.1');
  });
  expect(await story.delivery(7)).toMatchObject({
    status: 'released',
    first: 'v1.1.0',
    at: { 'v1.1.1': false, main: true },
  });
});

test('a revert that keeps the tests is a revert', async () => {
  const story = new Story();
  story.commit({ ...story.edited('a.js', 5, 'retry()'), 'test/a.js': 'one()\ntwo()\nthree()\n' }, 'Retry (#7)');
  story.edit('a.js', 5, undefined, 'Revert #7');
  expect(await story.delivery(7)).toMatchObject({ status: 'reverted' });
});

test('a fix that only swaps two lines can be reverted too', async () => {
  const story = new Story();
  const fix = story.commit(
    { 'a.js': story.read('a.js').replace('a line 5\na line 6', 'a line 6\na line 5') },
    'Lock first (#7)',
  );
  story.edit('a.js', 30, 'unrelated()');
  story.git('revert', '--no-edit', fix);
  expect(await story.delivery(7)).toMatchObject({ status: 'reverted' });
});

test('a merged PR is reverted as a whole, or commit by commit', async () => {
  const story = new Story();
  const parts = story.on('topic', 'main', () => [story.edit('a.js', 5, 'one()'), story.edit('b.js', 5, 'two()')]);
  const merge = story.merge('topic', 'Merge pull request #7 from someone/topic\n\nRetry');
  story.on('whole', 'main', () => story.git('revert', '--no-edit', '-m', '1', merge));
  expect(await story.delivery(7, { branch: 'whole' })).toMatchObject({ status: 'reverted' });
  story.git('revert', '--no-edit', parts[0]);
  expect(await story.delivery(7)).toMatchObject({
    status: 'branch-only',
    reason: expect.stringMatching(/partly undone/),
  });
  story.git('revert', '--no-edit', parts[1]);
  expect(await story.delivery(7)).toMatchObject({ status: 'reverted' });
});

const twoFiles = (story) =>
  story.commit({ ...story.edited('a.js', 5, 'one()'), ...story.edited('b.js', 5, 'two()') }, 'Retry (#7)');

test.each([
  [
    'only talks of reverting it',
    (story) => story.edit('b.js', 9, 'guard()', `Avoid having to revert #7\n\nThis reverts commit ${story.fix()}.`),
  ],
  ['rewrites its line', (story) => story.fix() && story.edit('a.js', 5, 'retry(3)', 'Follow up on #7 (#9)')],
  ['reverts a part of it', (story) => twoFiles(story) && story.edit('b.js', 5, undefined, 'Revert part of #7')],
  [
    'moves its file',
    (story) =>
      story.commit({ 'new.js': 'retry()\n' }, 'Retry (#7)') &&
      story.commit({ 'new.js': null, 'lib/new.js': 'retry()\n' }),
  ],
  [
    'deletes its file with others',
    (story) => story.commit({ 'new.js': 'retry()\n' }, 'Retry (#7)') && story.commit({ 'new.js': null, 'b.js': null }),
  ],
  [
    'reworks it, speaking of a revert in passing',
    (story) => {
      story.edit('a.js', 5, 'a line 5\none()\ntwo()\nthree()', 'Retry (#7)');
      story.commit(
        { 'a.js': story.read('a.js').replace('one()\ntwo()', 'both()') },
        'Simplify\n\nNo need to revert #7.',
      );
    },
  ],
  [
    'moves its lines to another file',
    (story) => {
      const before = story.read('a.js');
      story.commit({ 'a.js': `${before}retry()\n` }, 'Retry (#7)');
      story.commit({ 'a.js': before, 'b.js': `${story.read('b.js')}retry()\n` });
    },
  ],
  [
    'removes the same words at another place',
    (story) => {
      story.edit('a.js', 30, 'flush()');
      story.edit('a.js', 5, 'a line 5\nflush()', 'Flush early (#7)');
      story.commit({ 'a.js': story.read('a.js').replace('a line 29\nflush()', 'a line 29') });
    },
  ],
  [
    'retires it as a workaround',
    (story) => story.replay('revert', [story.fix()], 'Drop a workaround that is no longer needed'),
  ],
])('a later commit that %s is no revert', async (_, happen) => {
  const story = new Story();
  happen(story);
  expect(await story.delivery(7)).toMatchObject({ status: 'branch-only', at: { main: true } });
});

test('a revert of the whole that leaves most of the fix in place is unsure, and says why', async () => {
  const story = new Story();
  const fix = twoFiles(story);
  story.edit('b.js', 5, undefined, `Revert "Retry (#7)"\n\nThis reverts commit ${fix}.`);
  const { delivery, problems } = await story.item(7);
  expect(delivery).toMatchObject({
    at: { main: null },
    reason: expect.stringMatching(/says that it reverts it, but left/),
  });
  expect(problems).toHaveLength(1);
});

test("a revert is seen in a checkout whose .gitattributes hide the file's lines", async () => {
  const story = new Story();
  story.commit({ '.gitattributes': 'a.js -diff\n' });
  const revertedBy = story.replay('revert', [story.fix()], 'Mend the build');
  expect(await story.delivery(7)).toMatchObject({ status: 'reverted', revertedBy });
});
