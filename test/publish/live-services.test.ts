import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { renderPublishedCheck } from '../../src/check/published.js';
import { Cache } from '../../src/upstream/cache.js';
import { FakeIssues, TOKEN } from '../support/fake-issues.js';
import { RELEASED, STATUS, Story } from './story.js';

test("the fake refuses what GitHub's description does not have, and reads `type` as GitHub does", async () => {
  const github = await FakeIssues.start();
  github.add({ type: { name: 'Bug' } });
  github.add();
  const ask = async (path: string, body?: object) => {
    const init = {
      method: body ? 'POST' : 'GET',
      headers: { authorization: `token ${TOKEN}` },
      body: JSON.stringify(body),
    };
    const response = await fetch(`${github.url}/repos/me/notes/${path}`, init);
    return response.ok ? (await response.json()).map(({ number }) => number) : response.status;
  };
  const lists = ['', 'type=Bug', 'type=none', 'direction=asc', 'type=issues', 'limit=5', 'state=any', 'after=1'];
  expect(await Promise.all(lists.map((query) => ask(`issues?${query}`)))).toEqual([
    [2, 1],
    [1],
    [2],
    [1, 2],
    422,
    422,
    422,
    422,
  ]);
  expect([await ask('nonsense'), await ask('issues', { body: 'No title' })]).toEqual([404, 422]);
  github.add({ title: 5 });
  expect(await ask('issues')).toBe(500);
  expect(github.mistakes.splice(0)).toHaveLength(6);
});

test('GitHub Enterprise Server is spoken to as GitHub', async () => {
  const [github, story] = [await FakeIssues.start(), new Story()];
  const options = { ...github.options, env: { ...github.env, GITHUB_API_URL: `${github.url}/api/v3` } };
  await story.check(options);
  expect(await story.check(options)).toMatchObject({ problems: [], postings: [] });
  expect(github.titles()).toEqual([STATUS]);
});

test('a failure that will not pass by itself is told apart, with its cure', async () => {
  const [github, story] = [await FakeIssues.start(), new Story()];
  const failing = async (as: number, headers = {}) => {
    github.fail({ method: 'POST', as, headers });
    const [{ permanent, message }] = (await story.check(github.options)).problems;
    return permanent ? message : 'passes';
  };
  expect(await failing(401)).toContain('has not expired');
  expect(await failing(410)).toContain('has issues turned on');
  expect(await failing(422)).toContain('"invalid" for "body"');
  expect([await failing(403, { 'retry-after': '60' }), await failing(503)]).toEqual(['passes', 'passes']);

  github.movedTo = 'us/journal';
  expect((await story.check(github.options)).problems).toMatchObject([
    { permanent: true, message: expect.stringContaining('has moved to us/journal') },
  ]);
  await story.check({ ...github.options, publish: 'us/journal' });
  expect(github.titles()).toEqual([STATUS]);
});

test('a run that lost its lock while it was paused opens no second issue', async () => {
  const [github, story] = [await FakeIssues.start(), new Story()];
  await story.check(github.options);
  story.release();
  // The pause before a write comes after the issues were listed.
  const pause = async () => {
    rmSync(join(story.folder, 'snapshots/widget.lock'), { recursive: true });
    await story.check(github.options);
  };
  new Cache(story.cache).set('write', 'issues', Date.now() + 20_000);
  expect((await story.check({ ...github.options, pause })).problems[0].message).toContain('took over');
  expect(github.titles()).toEqual([STATUS, RELEASED]);
  expect(story.owed()).toEqual([]);
});

test('an offline dry run shows the issues with no token, and writes nothing', async () => {
  const story = new Story();
  const preview = () => story.check({ publish: 'me/notes', dryRun: true, offline: true, env: {} });
  const before = story.files();
  expect(renderPublishedCheck(await preview())).toMatch(
    /would open "widget: status of acme\/widget"\n {2}> .*Checked on 2026-01-01.*was not asked/s,
  );
  expect(story.files()).toEqual(before);
  await story.check();
  story.release();
  expect(await preview()).toMatchObject({
    problems: [],
    postings: [{ title: RELEASED, report: 2, body: expect.stringContaining('v1.1.0') }, { title: STATUS }],
  });
});
