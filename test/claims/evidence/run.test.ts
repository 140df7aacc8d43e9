import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { BRANCH, COUNT, Lab, script } from '../../support/experiment.js';
import { tempFolder, writeFiles } from '../../support/folder.js';

/** A plain command beside the watch, which notes each start. */
function counted(...words: string[]) {
  const log = `${tempFolder({ log: '' })}/log`;
  const experiment = { command: ['sh', 'tool.sh', ...words] };
  const lab = new Lab(experiment, { 'tool.sh': `printf x >>${log}` });
  return { lab, experiment, log, starts: () => readFileSync(log, 'utf8').length };
}

test('a client falls back to a second model and gives up, and each request can be read', async () => {
  const code = `await post({ model: 'a', stream: true });
    await post({ model: 'b', messages: [{ role: 'user' }] });
    console.log('Gave\\nup after 2.0 tries. Waited 60 seconds, then 1 minute.');
    process.exit(1);`;
  const seen = await new Lab(script(code, { replies: [{ status: 500 }] })).readAll([
    COUNT,
    ...['1.stream', '2.stream', '2.model', '2.messages.1.role', '2.seed', '3.model'].map((field) => ({
      read: `requests.${field}`,
    })),
    { contains: 'Gave up' },
    { contains: 'Done' },
    { match: 'after (\\S+) tries' },
    { match: '(Gave|tries)' },
    { match: '(\\d+) (?:second|minute)' },
  ]);
  expect(seen).toMatchObject([
    { value: '2', quote: '2 requests (POST /v1/chat), then exit status 1' },
    { value: 'true' },
    { value: 'false' },
    { value: 'b' },
    { value: 'user' },
    { found: false, reason: 'request 2 has no seed' },
    { found: false, reason: 'the program sent 2 requests' },
    { found: true, quote: expect.stringMatching(/^Gave up after 2.0 tries/) },
    { found: false, observation: {} },
    { value: '2' },
    { message: expect.stringContaining('the matches disagree (Gave and tries)') },
    { value: '60', unit: 's' },
  ]);
});

test('evidence shares one run, and a quiet check starts nothing until the program or the experiment changes', async () => {
  const { lab, experiment, log, starts } = counted();
  const [stored] = await lab.readAll([COUNT, { contains: 'x' }], { now: () => new Date('2026-10-01T12:00Z') });
  expect(stored.observation).toMatchObject({ date: '2026-10-01', digest: expect.stringMatching(/^sha256:\w{64}$/) });
  expect(await lab.read(COUNT, { stored, cache: tempFolder() })).toBe(stored);
  expect(starts()).toBe(1);

  writeFiles(lab.folder, { 'tool.sh': `printf y >>${log} # rebuilt` });
  const rebuilt = await lab.read(COUNT, { stored });
  expect(rebuilt.observation.digest).not.toBe(stored.observation.digest);
  lab.edit({ ...experiment, timeout: 20 });
  await lab.read(COUNT, { stored: rebuilt });
  expect(starts()).toBe(3);
});

test('without --run nothing starts, and an observation stands until the experiment is edited', async () => {
  const { lab, experiment, starts } = counted();
  expect(await lab.read(COUNT, { run: false })).toMatchObject({ source: 'run', skipped: true });
  const stored = await lab.read(COUNT);
  expect(await lab.read(COUNT, { run: false, stored })).toBe(stored);
  lab.edit({ ...experiment, replies: [{ status: 500 }] });
  expect(await lab.read(COUNT, { run: false, stored })).toMatchObject({ skipped: true });
  expect(starts()).toBe(1);
});

test.each([
  ['{version}', 2],
  ['fixed', 1],
])('when the branch moves, a plain command given %s has run %i times', async (word, times) => {
  const { lab, starts } = counted(word);
  const stored = await lab.read(COUNT, { version: BRANCH });
  await lab.read(COUNT, { version: { ...BRANCH, commit: 'c' }, stored });
  expect(starts()).toBe(times);
});

test('a log that the command names and writes to is no part of its program', async () => {
  const log = `${tempFolder()}/log`;
  const lab = new Lab({ command: ['sh', 'tool.sh', log] }, { 'tool.sh': 'printf x >>"$1"' });
  const stored = await lab.read(COUNT);
  expect(await lab.read(COUNT, { stored })).toBe(stored);
  writeFiles(lab.folder, { 'tool.sh': 'printf rebuilt >>"$1"' });
  await lab.read(COUNT, { stored });
  expect(readFileSync(log, 'utf8')).toBe('xrebuilt');
});

test('half a line of a program that was killed gives no value', async () => {
  const lab = new Lab({ command: ['sh', '-c', 'printf "waits 30\\ntries 1"; kill -s KILL $$'] });
  const seen = await lab.readAll([{ match: 'waits (\\d+)' }, { match: 'tries (\\d+)' }]);
  expect(seen).toMatchObject([{ value: '30' }, { message: expect.stringContaining('did not finish') }]);
});

test('an experiment is repeated when a file that its script imports has changed', async () => {
  const beside = { 'a.mjs': "import './lib/b.mjs';", 'lib/b.mjs': "import './c.mjs';", 'lib/c.mjs': 'console.log(1)' };
  const lab = new Lab({ command: ['node', 'a.mjs'] }, beside);
  const printed = { match: '(\\d)' };
  const stored = await lab.read(printed);
  writeFiles(lab.folder, { 'other.mjs': '' });
  expect(await lab.read(printed, { stored })).toBe(stored);
  writeFiles(lab.folder, { 'lib/c.mjs': 'console.log(2)' });
  expect(await lab.read(printed, { stored })).toMatchObject({ value: '2' });
});
