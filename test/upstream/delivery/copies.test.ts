import { expect, test } from 'vitest';
import { Story } from './story.js';

/** PR 7 is in v1.1.0, and a release branch does `work` for v1.0.1. */
function backported(work) {
  const story = new Story();
  const fix = story.fix();
  story.tag('v1.1.0');
  const copy = story.on('1.0.x', 'v1.0.0', () => {
    story.edit('a.js', 20, 'older()', 'Something else');
    const commit = work(story, fix);
    story.tag('v1.0.1');
    return commit;
  });
  return { story, copy };
}

test.each([
  ['the same subject', () => 'Retry a cut stream (#7)'],
  ['a PR of its own', () => '[1.0.x] Retry a cut stream (#7) (#9)'],
  ['a trailer', (fix) => `Hotfix\n\n(cherry picked from commit ${fix})`],
  ['nothing but its patch in common', () => 'Hotfix'],
])('a backport with %s is the first release', async (_, message) => {
  const { story, copy } = backported((story, fix) => story.replay('cherry-pick', [fix], message(fix)));
  expect(await story.delivery(7)).toMatchObject({
    status: 'released',
    first: 'v1.0.1',
    commit: copy,
    at: { 'v1.0.0': false, main: true },
  });
});

test('several backports in one commit count', async () => {
  const { story } = backported((story) =>
    story.commit({ ...story.edited('a.js', 5, 'retry()'), 'c.js': 'other()' }, 'Backport fixes for 1.0.1'),
  );
  expect(await story.delivery(7)).toMatchObject({ first: 'v1.0.1' });
});

test('asked about the backport, the main branch has it too', async () => {
  const { story } = backported((story, fix) => story.replay('cherry-pick', [fix], 'Backport #7 (#9)'));
  expect(await story.delivery(9)).toMatchObject({ first: 'v1.0.1', at: { 'v1.1.0': true, main: true } });
});

test('the same title over other content is no backport', async () => {
  const { story } = backported((story) => story.edit('a.js', 12, 'different()', 'Retry a cut stream'));
  expect(await story.delivery(7, { release: 'v1.0.1' })).toMatchObject({ first: 'v1.1.0', at: { 'v1.0.1': false } });
});

test('a backport that was written anew is unsure, and says why', async () => {
  const { story } = backported((story) => story.edit('a.js', 12, 'different()', 'Backport #7 (#9)'));
  expect(await story.delivery(7, { release: 'v1.0.1' })).toMatchObject({
    first: 'v1.1.0',
    at: { 'v1.0.1': null },
    reason: expect.stringMatching(/\(#9\) is called a backport, but its content differs/),
  });
});

test('a merged PR whose commits were picked one by one is there with the last of them', async () => {
  const story = new Story();
  const parts = story.on('topic', 'main', () => [
    story.edit('a.js', 5, 'one()\nmore()', 'One'),
    story.edit('b.js', 5, 'two()', 'Two'),
  ]);
  story.merge('topic', 'Merge pull request #7 from someone/topic');
  story.on('1.0.x', 'v1.0.0', () => {
    for (const [index, part] of parts.entries()) {
      story.git('cherry-pick', '-x', part);
      story.tag(`v1.0.${index + 1}`);
    }
  });
  expect(await story.delivery(7)).toMatchObject({ first: 'v1.0.2' });
});

test("a release that was tagged halfway along the PR's branch does not have it", async () => {
  const story = new Story();
  story.on('topic', 'main', () => {
    story.edit('a.js', 5, 'one()');
    story.tag('v1.0.1').edit('b.js', 5, 'two()');
  });
  story.git('merge', '--squash', 'topic');
  story.commit({}, 'Retry (#7)');
  expect(await story.tag('v1.1.0').delivery(7)).toMatchObject({ first: 'v1.1.0' });
});

test('a cached clone without blobs fetches what the patches need', async () => {
  const { story, copy } = backported((story, fix) => story.replay('cherry-pick', [fix], 'Hotfix'));
  expect(await story.delivery(7, { git: story.url })).toMatchObject({ first: 'v1.0.1', commit: copy });
});

const FOUR_LINES = 'one()\ntwo()\nthree()\nfour()';

test.each([
  ['most of its lines is there', 'one()\ntwo()\nthree()\nolder()\nstill()', true],
  ['few of its lines is unsure', 'older()', null],
])('a backport PR under the title and number of the fix, with %s', async (_, fitted, has) => {
  const story = new Story();
  story.edit('a.js', 5, FOUR_LINES, 'fix: check the path (#7)');
  story.tag('v1.1.0').on('1.0.x', 'v1.0.0', () => {
    story.edit('a.js', 6, fitted, 'fix: check the path (#7) (#9)');
    story.tag('v1.0.1');
  });
  expect((await story.delivery(7, { release: 'v1.0.1' })).at['v1.0.1']).toBe(has);
});

test('a PR and its fitted backport, both rebased with no number, are each found on their own branch', async () => {
  const story = new Story();
  const written = new Date('2025-02-01');
  const rebase = (pr, base, lines) => {
    const onto = story.head();
    story.git('checkout', '-q', '--detach', base);
    story.git('update-ref', `refs/pull/${pr}/head`, story.commit(story.edited('a.js', 5, lines), 'Check', written));
    story.git('checkout', '-q', onto);
    story.edit('b.js', pr, 'meanwhile()');
    return story.commit(story.edited('a.js', 5, lines), 'Check', written);
  };
  const fix = rebase(7, 'main', FOUR_LINES);
  story.tag('v1.1.0').git('checkout', '-q', 'v1.0.0');
  const copy = rebase(9, story.edit('b.js', 20, 'older()'), 'one()\ntwo()\nolder()');
  story.tag('v1.0.1').git('checkout', '-q', '-B', 'main', fix);

  for (const pr of [7, 9]) {
    expect(await story.delivery(pr)).toMatchObject({ first: 'v1.0.1', commit: copy, at: { main: true } });
  }
  expect((await story.delivery(9)).reason).toBeUndefined();
});

test('a cherry-pick that says so counts, though its conflict was settled in other lines', async () => {
  const story = new Story();
  const fix = story.edit('a.js', 5, 'if (stream.isCut()) return retry(stream, limit);', 'Retry (#7)');
  story.tag('v1.1.0').on('1.0.x', 'v1.0.0', () => {
    story.edit('a.js', 7, 'if (stream.broken) again(stream);', `Hotfix\n\n(cherry picked from commit ${fix})`);
    story.tag('v1.0.1');
  });
  expect(await story.delivery(7)).toMatchObject({ first: 'v1.0.1', firsts: ['v1.0.1', 'v1.1.0'] });
});
