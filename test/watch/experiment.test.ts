import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runEvidenceSchema } from '../../src/watch/experiment.js';
import { loadWatch } from '../../src/watch/load.js';
import { Lab } from '../support/experiment.js';

test('JSON replies keep their types, and everything else stays as typed', async () => {
  const watch = await new Lab(`
    command: [tool, 1.10, null]
    files: { json: 1.10 }
    replies:
      - json: &all { n: 1, f: -2.5, yes: true, none: null, quoted: "1", zip: 007, list: [0, false] }
      - { events: [1.10, { index: 0 }, *all] }
      - { json: null }`).watch();
  const all = { n: 1, f: -2.5, yes: true, none: null, quoted: '1', zip: '007', list: [0, false] };
  expect(watch.experiments.trial).toEqual({
    command: ['tool', '1.10', 'null'],
    files: { json: '1.10' },
    replies: [{ json: all }, { events: ['1.10', { index: 0 }, all] }, { json: null }],
  });
});

test.each([
  ['{ command: [] }', 'starts with the name of a program'],
  ['{ command: node a.js }', 'expected a list'],
  ['{ command: [node, {server}] }', 'put quotes around'],
  ['{ command: [a], program: { asset: a.tar.gz } }', 'give both asset and checksums'],
  ['{ command: [a], program: { asset: a.zip, checksums: S } }', 'choose a .tar.gz'],
  ['{ command: [a], files: { ../a: b } }', 'inside the working folder'],
  ['{ command: [curl, "{sever}/v1"] }', '{sever} is not filled in; did you mean {server}?'],
  ['{ command: [a], timeout: 0 }', 'a number of seconds'],
  ['{ command: [a], replies: [{ json: {}, events: [] }] }', 'keep one'],
  ['{ command: [a], replies: [{ events: [[DONE]] }] }', 'put quotes around'],
  ['{ command: [a], replies: [{ then: drop }] }', 'one of end, cut, stall'],
  ['{ command: [a], replies: [{ headers: { a b: c } }] }', 'no valid HTTP header'],
  ['{ command: [a], replies: [{ evnts: [] }] }', 'did you mean "events"'],
])('%s is refused with its line', async (experiment, cause) => {
  const message = await new Lab(experiment).watch().then(String, (error) => error.message);
  expect(message).toContain('widget.yml:5: experiments.trial');
  expect(message).toContain(cause);
});

test.each(['request', 'requests.0.model', 'requests.2', 'requests[2].model'])('read: %s is refused', (read) => {
  expect(runEvidenceSchema.safeParse({ run: 'a', read }).error?.message).toContain('requests.2.model');
});

test('the example watches load', async () => {
  const names = readdirSync('examples').filter((name) => name.endsWith('.yml'));
  const watches = await Promise.all(names.map((name) => loadWatch(`examples/${name}`)));
  expect(watches.map(({ experiments }) => Object.keys(experiments).length)).toEqual([4, 0, 4]);
});
