import { expect, test } from 'vitest';
import { upgrade } from '../../../src/upgrade/upgrade.js';
import { docsSite, html, status } from '../../support/docs.js';
import { changes, TestProject } from '../../support/project.js';
import { TestUpstream } from '../../support/upstream.js';

const fallback = 'git:{version}:docs';
const claims = {
  retries: { value: 2, evidence: [{ page: 'a.html', section: 'retries', match: 'retries (\\d) times' }] },
  'generated-text': { evidence: [{ page: 'a.html', contains: 'Built for Linux' }] },
  'generated-page': { evidence: [{ page: 'reference.html', contains: 'timeout' }] },
};
const builtAt = (name) => ({
  [`${name}/`]: html('<a href="a.html">A</a> <a href="reference.html">Reference</a>'),
  [`${name}/a.html`]: html('<h1 id="retries">Retries</h1><p>It retries 2 times.</p><p>Built for Linux</p>'),
  [`${name}/reference.html`]: html('timeout'),
});

async function story(keys = {}) {
  const upstream = new TestUpstream({ 'docs/a.md': '# Retries\n\nIt retries 2 times.\n\nBuilt for PLATFORM' });
  upstream.tag('v1.0.0').commit({ 'docs/b.md': 'New' });
  const site = await docsSite({ ...builtAt('v1.0.0'), ...builtAt('main') });
  const drop = (reply = status(404)) => {
    for (const path of Object.keys(builtAt('v1.0.0'))) site.routes[path] = reply;
  };
  return { site, drop, project: new TestProject(upstream, { docs: { from: site.from, ...keys }, claims }) };
}

const atPin = (result) => result.claims.map(({ at }) => at['v1.0.0'].evidence[0]);

test('a dropped version is read from git, what the site generated is archived, and neither switch is a change', async () => {
  const { site, drop, project } = await story();
  await project.check();
  project.editWatch({ docs: { from: site.from, fallback } });
  drop();
  const dropped = await project.check();
  expect(atPin(dropped)).toMatchObject([
    { stance: 'supports', docsFrom: fallback, url: expect.stringMatching(/blob\/\w+\/docs\/a.md#retries$/) },
    { stance: 'supports', archived: true },
    { stance: 'supports', archived: true },
  ]);
  expect(dropped.notices).toContain(`The docs site does not have v1.0.0, so its pages are read from ${fallback}.`);
  const again = await project.check();
  Object.assign(site.routes, builtAt('v1.0.0'));
  const back = await project.check();
  expect(atPin(back)[0].docsFrom).toBeUndefined();
  expect([dropped, again, back].flatMap((result) => [...changes(result), ...result.problems])).toEqual([]);
  expect([again.notices, project.reports().length]).toEqual([[], 1]);
});

test.each([
  ['a 404', status(404)],
  ['a redirect to the branch', status(302, { location: '/main/' })],
])('with no state, after %s, a page that git lacks is unknown', async (_name, reply) => {
  const { site, drop, project } = await story({ fallback });
  drop(reply);
  expect(atPin(await project.check()).map(({ stance }) => stance)).toEqual(['supports', 'missing', 'unknown']);
  Object.assign(site.routes, builtAt('v1.0.0'));
  expect(changes(await project.check())).toEqual([]);
});

test.each([
  ['the version is refused', ({ drop }) => drop(status(403))],
  ['the whole site answers 404', ({ site }) => Object.keys(site.routes).map((path) => delete site.routes[path])],
])('git does not stand in when %s', async (_name, fail) => {
  const world = await story({ fallback });
  fail(world);
  expect(atPin(await world.project.check()).map(({ stance }) => stance)).toEqual(['unknown', 'unknown', 'unknown']);
});

test('an upgrade from a dropped version compares source with source', async () => {
  const { drop, project } = await story({ fallback });
  drop();
  const { pages, notices } = await upgrade(await project.watch(), { from: 'v1.0.0', to: 'main', cache: project.cache });
  expect(pages).toMatchObject([{ page: 'b.md', change: 'added' }]);
  expect(notices).toContainEqual(expect.stringContaining('both were read from docs.fallback'));
});
