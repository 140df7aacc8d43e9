import { expect, test } from 'vitest';
import { upgrade } from '../../../src/upgrade/upgrade.js';
import { tempFolder } from '../../support/folder.js';
import { Script } from './script.js';

const GUARD = 'if (nesting > 1000) return refuse("too deep", pattern);';
const FIX = { 'a.js': { 5: GUARD }, 'b.js': { 9: 'return match(pattern, text, nesting + 1);' } };
const WRAPPED = {
  'a.js': { 5: "if (nesting > 1000) {\n  return refuse('too deep', pattern)\n}" },
  'b.js': { 9: 'return match(\n  pattern,\n  text,\n  nesting + 1,\n)' },
};

/** PR 7 is in v1.1.0, and the script goes on with the release branch of v1.0.0. */
const fixed = (fix = FIX) =>
  new Script()
    .tag('v1.0.0')
    .commit('Limit the nesting (#7)', fix)
    .tag('v1.1.0')
    .on('1.0.x', 'v1.0.0')
    .commit('Something else', { 'a.js': { 20: 'older()' } });

async function fixesOf(script, number, from, to) {
  const subject = { ...script.subject({ release: from }), docs: undefined, track: [{ number }] };
  const { fixes, problems } = await upgrade(subject, { from, to, cache: tempFolder() });
  return { changes: fixes.map(({ change }) => change), problems: problems.filter(({ source }) => source === 'git') };
}

test('one fix on two branches, reformatted and under other titles, is in both and is not lost', async () => {
  const script = fixed().commit('Apply the security fixes (#9)', WRAPPED).tag('v1.0.1');
  for (const { delivery } of (await script.shipped([7, 9])).items) {
    expect(delivery).toMatchObject({ first: 'v1.0.1', firsts: ['v1.0.1', 'v1.1.0'], at: { main: true } });
  }
  expect(await fixesOf(script, 9, 'v1.0.1', 'v1.1.0')).toEqual({ changes: [], problems: [] });
});

test('a backport inside a release commit counts, and is named as the proof', async () => {
  const release = { ...FIX, 'b.js': { ...FIX['b.js'], 30: 'other()' }, VERSION: '1.0.1' };
  expect(await fixed().commit('Prepare release 1.0.1 (#9)', release).tag('v1.0.1').delivery(7)).toMatchObject({
    first: 'v1.0.1',
    proof: expect.stringMatching(/names #7, and v1\.0\.1 has the same change in \w{10} \(#9\)$/),
  });
});

test('a backport PR that names the original counts, though each line was adapted', async () => {
  const adapted = {
    'a.js': { 5: GUARD.replace('refuse', 'fail') },
    'b.js': { 9: 'match(pattern, text, nesting + 1)' },
  };
  const script = fixed().on('pick', '1.0.x').commit('Fit it', adapted).on('1.0.x');
  script.commit('Merge pull request #9 from bot/cherry-pick-7-to-1.0', adapted, { merges: 'pick' }).tag('v1.0.1');
  expect(await script.delivery(7)).toMatchObject({ first: 'v1.0.1', proof: expect.stringContaining('its backport') });
});

test.each([1, 1500])(
  'the same one-line change, made %i days before the fix was written, is no backport',
  async (days) => {
    const change = { 'a.js': { 5: 'pathType = "ImplementationSpecific"' } };
    const script = new Script().tag('v1.5.1').on('1.5', 'main').commit('Loosen the path', change).tag('v1.5.2');
    script.later(days).on('main').commit('Use the old path type again (#7)', change).tag('v1.18.1');
    expect(await script.delivery(7)).toMatchObject({ first: 'v1.18.1', firsts: ['v1.18.1'] });
  },
);

test('a silent match from weeks before a fix of the branch is no backport, however large', async () => {
  const script = new Script().tag('v1.0.0').on('1.0.x', 'main').commit('Try something', FIX).tag('v1.0.1');
  script.later(20).on('main').commit('Limit the nesting (#7)', FIX).tag('v1.1.0');
  expect(await script.delivery(7)).toMatchObject({ first: 'v1.1.0' });
});

test('a match that is too small to mean something leaves the release in doubt', async () => {
  const script = fixed({ 'a.js': { 5: 'a line 5\nflush()' } });
  script.commit('Prepare a release', { 'a.js': { 5: 'a line 5\nflush()', 30: 'other()' } }).tag('v1.0.1');
  expect(await script.delivery(7, { release: 'v1.0.1' })).toMatchObject({ first: 'v1.1.0', at: { 'v1.0.1': null } });
});

test.each([
  ['still has the old lines, it is lost', {}, ['lost'], 0],
  ['has other lines there, that cannot be told', { 'a.js': { 5: 'rewritten()' } }, [], 1],
  ['had its lines long before, it is kept', { 'a.js': { 5: GUARD } }, [], 0],
])('where the next line has no commit of a fix and %s', async (_, onMain, changes, problems) => {
  const script = new Script().tag('v1.0.0').commit('Rework', { 'a.js': { 30: 'more()', ...onMain['a.js'] } });
  script
    .later(90)
    .on('1.0.x', 'v1.0.0')
    .commit('Limit the nesting (#7)', { 'a.js': { 5: GUARD } });
  script.tag('v1.0.1').on('main').commit('Release').tag('v1.1.0');
  expect(await fixesOf(script, 7, 'v1.0.1', 'v1.1.0')).toMatchObject({ changes, problems: { length: problems } });
});
