import { expect, test } from 'vitest';
import { numbersIn } from '../../../src/upstream/delivery/by-notes.js';
import { Script } from './script.js';

const [FIRST, SECOND] = [{ 'a.js': { 5: 'const reply = retry(stream);' } }, { 'b.js': { 9: 'close(stream);' } }];
const UNDONE = { 'a.js': { 5: 'a line 5' } };
const released = () => new Script().tag('v1.0.0');
const notes = (entry) => ({ 'CHANGELOG.md': `# Changes\n\n## 1.1.0\n\n- ${entry}\n\n## 1.0.0\n\n- The start\n` });

test('a squash with no number is found by the content of its head, in a local clone and in a cached one', async () => {
  const script = released()
    .pull(7, FIRST, SECOND)
    .commit('Tidy up', { 'a.js': { 30: 'tidy()' } });
  script.commit('Retry a cut stream', { ...FIRST, ...SECOND }).tag('v1.1.0');
  for (const git of [script.upstream.folder, script.upstream.url]) {
    expect(await script.delivery(7, { git })).toMatchObject({
      status: 'released',
      first: 'v1.1.0',
      proof: expect.stringMatching(/^\w{10} makes the change of the head of #7$/),
    });
  }
});

test('a PR is unmerged only where the files prove it', async () => {
  const script = released()
    .pull(7, FIRST)
    .pull(8, SECOND)
    .pull(9, { 'a.js': { 20: 'wait(forever, patiently);' } });
  script.commit('Close it another way', { 'b.js': { 9: 'finish();' } }).tag('v1.1.0');
  script.on('1.0.x', 'v1.0.0').commit('Wait', { 'a.js': { 20: 'wait(forever, patiently);' } });
  const { items } = await script.shipped([7, 8, 9]);
  expect(items.map(({ delivery }) => delivery)).toMatchObject([
    { status: 'unmerged', proof: expect.stringContaining("the branch's files are without it") },
    { status: 'unknown', reason: expect.stringContaining('a tracker would settle it') },
    { status: 'unknown', reason: expect.stringContaining('only on another branch') },
  ]);
});

test('a merge that names no PR is found by its second parent', async () => {
  const script = released().pull(7, FIRST, SECOND).commit('Meanwhile');
  script.commit("Merge branch 'retry'", { ...FIRST, ...SECOND }, { merges: 'refs/pull/7/head' }).tag('v1.1.0');
  expect(await script.delivery(7)).toMatchObject({
    first: 'v1.1.0',
    proof: expect.stringContaining('merges the head'),
  });
});

test.each([
  ['a pull ref', (script) => script.pull(883, FIRST)],
  ['years between them', (script) => script.later(4000)],
  ['no file in common', (script) => script],
])("a fork's PR is told from the inherited one with its number, by %s", async (_, open) => {
  const script = new Script().commit('Merge pull request #883 from someone/typos', SECOND).tag('7.2.5');
  open(script.on('7.2', 'main')).commit('Fix a crash (#883)', FIRST).tag('7.2.7');
  expect(await script.delivery(883, { release: '7.2.5' })).toMatchObject({ first: '7.2.7', at: { '7.2.5': false } });
});

test('a number that only the inherited history has is unknown', async () => {
  const script = new Script();
  for (let number = 500; number < 520; number++) script.commit(`Inherited ${number} (#${number})`);
  for (let number = 1; number < 20; number++) script.commit(`Our own ${number} (#${number})`);
  const { items } = await script.tag('v1.0.0').shipped([519, 1]);
  expect(items.map(({ delivery }) => delivery)).toMatchObject([
    { status: 'unknown', reason: expect.stringContaining("before this repository's own numbers began") },
    { first: 'v1.0.0' },
  ]);
});

test('release notes answer where git has no trace of the number, and say that they did', async () => {
  const script = released().commit('Retry', FIRST).commit('Release', notes('Streams survive (#7)')).tag('v1.1.0');
  expect(await script.delivery(7, { release: 'v1.0.0' })).toMatchObject({
    status: 'released',
    first: 'v1.1.0',
    at: { 'v1.0.0': false, 'v1.1.0': true, main: true },
    proof: 'the notes of v1.1.0 list #7',
  });
});

test.each([
  ['its number', 'Retry (#7)', 'Streams survive (#7)'],
  ['its title', 'Retry a cut stream', 'Retry a cut stream\n  ([#7](https://github.com/acme/widget/pull/7))'],
])('git outranks notes that list a reverted fix, which it finds by %s', async (_, subject, entry) => {
  const script = released().commit(subject, FIRST).commit('Stop retrying', UNDONE);
  script.commit('Release', notes(entry)).tag('v1.1.0');
  expect(await script.delivery(7)).toMatchObject({ status: 'reverted', first: null });
});

test('an entry lists the numbers of this repository, and not those that it cites in passing', () => {
  const listed = (text) => numbersIn(text, 'acme/widget');
  expect(listed('Retry by @ann in https://github.com/acme/widget/pull/7, [GH-8] and :pr:`9`')).toEqual([7, 8, 9]);
  expect(listed('Mend a regression introduced in #5 (#7)')).toEqual([7]);
  expect(listed('Bump other/lib#5, [#6](https://github.com/other/lib/pull/6) &#39;')).toEqual([]);
});
