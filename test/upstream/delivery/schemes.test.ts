import { expect, test } from 'vitest';
import { newerRelease } from '../../../src/report/status-words.js';
import { TestProject } from '../../support/project.js';
import { Script } from './script.js';

const FIX = { 'a.js': { 5: 'retry()' } };
const fixedAfter = (pin) => new Script().tag(pin).commit('Retry (#7)', FIX);

test.each([
  ['v1.2.3', 'v1.2.3.1'],
  ['1.2.0', '1.2.0.post1'],
  ['3.3', '3.3a'],
  ['REL_16_9', 'REL_16_10'],
  ['v2026-01-05', 'v2026-02-01'],
  ['4.1.99.Final', '4.1.100.Final'],
  ['v1.30.1+k3s9', 'v1.30.1+k3s10'],
])('after the pin %s, a fix is released in %s, which is the latest', async (release, next) => {
  const { status, first, at } = await fixedAfter(release).tag(next).delivery(7, { release });
  expect({ status, first, at }).toEqual({
    status: 'released',
    first: next,
    at: { [release]: false, [next]: true, main: true },
  });
});

test('the tags of a scheme that was given up are never the latest', async () => {
  const script = new Script().tag('2021.12.14').commit('Count anew').tag('0.6.14').commit('Retry (#7)', FIX);
  const { at } = await script.tag('0.6.15').delivery(7, { release: '0.6.14' });
  expect(at).toEqual({ '0.6.14': false, '0.6.15': true, main: true });
});

test('a tag that has the fix and is no release is named', async () => {
  expect(await fixedAfter('v1.0.0').tag('v1.1.0-rc.1').delivery(7)).toMatchObject({
    status: 'branch-only',
    reason: 'it is in the tag v1.1.0-rc.1, which is not counted as a release',
  });
});

test('a fix in a tag that may be a release is not called unreleased', async () => {
  const script = fixedAfter('v1.0.0').tag('gadget-2.0').commit('More').tag('gadget-2.1');
  expect(await script.delivery(7, { release: 'v1.0.0' })).toMatchObject({
    status: 'unknown',
    reason: expect.stringContaining('ask with --release gadget-2.0'),
  });
  expect(await script.delivery(7, { release: 'gadget-2.0' })).toMatchObject({ first: 'gadget-2.0' });
});

test('check never calls the pin the latest while a later tag may be a release', async () => {
  const { upstream } = fixedAfter('v1.0.0').tag('gadget-2.0').commit('More').tag('gadget-2.1');
  const { versions, notices } = await new TestProject(upstream).check();
  expect(versions.map(({ roles }) => roles)).toEqual([['release'], ['branch']]);
  expect(notices).toEqual([expect.stringContaining('the tag gadget-2.1 may be a release after v1.0.0')]);
});

test('check follows a project from dates to versions', async () => {
  const { upstream } = fixedAfter('2021.12.14').tag('0.6.14').commit('More').tag('0.6.15');
  const result = await new TestProject(upstream, { release: '2021.12.14' }).check();
  expect(newerRelease(result)).toBe('A newer release is out: 0.6.15. The pin is 2021.12.14.');
});
