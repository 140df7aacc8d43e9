import { expect, test } from 'vitest';
import { UsageError } from '../../src/base/errors.js';
import { once } from '../../src/base/once.js';
import { shipped as askLibrary } from '../../src/shipped/shipped.js';
import { subjectFromFlags } from '../../src/watch/load.js';
import { stilltrue } from '../support/cli.js';
import { tempFolder } from '../support/folder.js';
import { TestProject } from '../support/project.js';
import { listing, Story } from '../upstream/delivery/story.js';

const released = once(() => {
  const story = new Story();
  story.fix();
  story.tag('v1.1.0').edit('b.js', 5, 'later()', 'Later (#9)');
  return story;
});
const ask = (flags, ...items) =>
  askLibrary(subjectFromFlags({ git: released().folder, ...flags }), items, { cache: tempFolder(), offline: true });
const shipped = (story, ...args) => stilltrue(tempFolder(), ['shipped', '--git', story.folder, ...args]);

test('it needs no watch, and takes items as people write them', async () => {
  const { status, stdout } = await shipped(
    released(),
    '--json',
    '--repo',
    'acme/widget',
    '--issues',
    'none',
    '#9,7',
    'https://github.com/acme/widget/pull/8/files',
    '7',
  );
  expect(status).toBe(0);
  expect(
    JSON.parse(stdout).items.map(({ number, delivery }) => [number, delivery.status, delivery.first, delivery.at]),
  ).toEqual([
    [9, 'branch-only', null, { 'v1.1.0': false, main: true }],
    [7, 'released', 'v1.1.0', { 'v1.1.0': true, main: true }],
    [8, 'released', 'v1.1.0', { 'v1.1.0': true, main: true }],
  ]);
});

test('an unknown item exits with 3 and says why, beside the other answers', async () => {
  const { issues } = listing({ number: 7, state: 'MERGED', title: 'Retry \u001b[2J' });
  const { status, stdout } = await shipped(released(), '--release', 'v1.0.0', '--issues', issues, '7', '99');
  expect(status).toBe(3);
  expect(stdout).toMatch(/v1\.0\.0 +v1\.1\.0 +main.*\n +#7 +released in v1\.1\.0 +no +yes +yes +\w{10} +Retry \ufffd/);
  expect(stdout).toMatch(/\n +proof: the subject of \w{10} names #7\n/);
  expect(stdout).toMatch(/#99 +unknown.*\n +no commit names #99, and items.json does not list #99/);
});

test('a pin that is not in the clone is unknown, and no neighbour stands in for it', async () => {
  const { items, problems } = await ask({ release: 'v1.2.0' }, 7);
  expect(items[0].delivery).toMatchObject({ status: 'released', at: { 'v1.2.0': null, 'v1.1.0': true } });
  expect(problems).toMatchObject([{ message: 'the tag v1.2.0 is not in the clone' }]);
});

test('a mistyped --release exits with 3, and a pin of the watch that the clone lacks is only noted', async () => {
  const story = released();
  expect(await shipped(story, '--release', '1.0.0', '7')).toMatchObject({
    status: 3,
    stdout: expect.stringContaining('the tag 1.0.0 is not in the clone; did you mean v1.0.0?'),
  });
  expect(await new TestProject(story, { release: 'v1.2.0' }).run(['shipped', '7'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('the tag v1.2.0 is not in the clone'),
  });
});

test("with --git alone, another repository's item is not answered from this one", async () => {
  expect(await shipped(released(), 'other/fork#7')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('ask with --repo other/fork'),
  });
});

test.each([
  ['seven', /"seven" is no issue or PR/],
  ['other/fork#7', /#7 is in other\/fork, not in acme\/widget/],
])('%s is refused', async (typed, message) => {
  const refused = ask({ repo: 'acme/widget' }, typed);
  await expect(refused).rejects.toThrow(UsageError);
  await expect(refused).rejects.toThrow(message);
});
