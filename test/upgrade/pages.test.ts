import { expect, test } from 'vitest';
import { comparePages } from '../../src/upgrade/pages.js';
import { docsSite, html, openDocsRun, status, V1, version } from '../support/docs.js';
import { tempFolder } from '../support/folder.js';

const V2 = version('v1.1.0');
const LONG = '<p>A download that was cut resumes where it stopped.</p>';

/** A site whose two versions have these pages, each listed in its index unless `unlisted` names it. */
async function siteOf(before, after, unlisted = []) {
  const routes = {};
  for (const [{ name }, pages] of [
    [V1, before],
    [V2, after],
  ]) {
    const listed = Object.keys(pages).filter((path) => !unlisted.includes(`${name}/${path}`));
    routes[`${name}/toc.html`] = listed.map((path) => `<a href="${path}">Page</a>`).join('');
    for (const [path, route] of Object.entries(pages)) routes[`${name}/${path}`] = route;
  }
  const site = await docsSite(routes);
  const cache = tempFolder();
  return {
    ...site,
    cache,
    compare: () => comparePages(openDocsRun({ from: site.from, index: 'toc.html' }, { cache }), V1, V2),
  };
}

test('pages are added, removed and edited, and a second run says the same from 304s', async () => {
  const page = (times) => html(`<h1>A</h1><p>Same.</p><h2 id="r">Retries</h2><p>Kept.</p><p>${times} times.</p>`);
  const site = await siteOf(
    { 'a.html': page(2), 'old.html': html('Old') },
    { 'a.html': page(3), 'new.html': html('New') },
  );
  const sections = [{ heading: 'Retries', anchor: 'r', before: ['2 times.'], after: ['3 times.'] }];
  const expected = {
    pages: [
      { page: 'a.html', change: 'edited', url: `${site.url}/v1.1.0/a.html`, sections },
      { page: 'new.html', change: 'added', url: `${site.url}/v1.1.0/new.html`, sections: [] },
      { page: 'old.html', change: 'removed', url: `${site.url}/v1.0.0/old.html`, sections: [] },
    ],
    problems: [],
  };
  expect(await site.compare()).toMatchObject(expected);
  site.statuses.length = 0;
  expect(await site.compare()).toMatchObject(expected);
  expect(site.statuses).not.toContain(200);
});

test("the template, asset names, wrapping, anchors and the version's own number are no edit", async () => {
  const site = await siteOf(
    {
      'a.html': html('<h1 id="a">In v1.0.0</h1><img src="a-1f.png"><p>Get widget-1.0.0.tgz now.</p>', { menu: 'Old' }),
    },
    { 'a.html': html('<h1 id="a-1">In v1.1.0</h1><img src="a-9c.png"><p>Get\n widget-1.1.0.tgz <b>now</b>.</p>') },
  );
  expect(await site.compare()).toMatchObject({ pages: [], problems: [] });
});

test.each([
  ['another number', '<p>Needs 11.0.0</p>', '<p>Needs 11.1.0</p>', ['Needs 11.0.0'], ['Needs 11.1.0']],
  ['a new order of steps', '<p>A</p><p>B</p>', '<p>B</p><p>A</p>', ['A', 'B'], ['B', 'A']],
  ['a namesake section', '<h2>Eg</h2><p>A</p>', '<h2>Eg</h2><p>B</p><h2>Eg</h2><p>A</p>', [], ['B']],
  ['a renamed heading', `<h2>Old</h2>${LONG}`, `<h2>New</h2>${LONG}`, ['Old'], ['New']],
  ['a section that is gone', '<p>A</p><h2>Eg</h2><p>B</p>', '<p>A</p>', ['B'], []],
])('%s is an edit', async (_name, old, now, before, after) => {
  const site = await siteOf({ 'a.html': html(old) }, { 'a.html': html(now) });
  expect((await site.compare()).pages).toMatchObject([{ change: 'edited', sections: [{ before, after }] }]);
});

test('a page that cannot be read, or has only left the menu, is not removed', async () => {
  const pages = { 'a.html': html('A'), 'b.html': html('B'), 'c.html': html('C') };
  const site = await siteOf(pages, { ...pages, 'a.html': status(500) }, ['v1.1.0/b.html']);
  expect(await site.compare()).toMatchObject({
    pages: [],
    problems: [{ source: 'docs', message: `${site.url} answered 500; 1 page not compared: a.html` }],
  });
});

test('a page that now redirects to a new one has moved', async () => {
  const site = await siteOf(
    { 'a.html': html('A') },
    { 'a.html': status(301, { location: 'b.html' }), 'b.html': html('A') },
  );
  expect((await site.compare()).pages).toMatchObject([{ change: 'removed' }, { page: 'b.html', change: 'added' }]);
});

test('a version with no docs is a problem, and not a site of removed pages', async () => {
  const site = await siteOf({ 'a.html': html('A') }, {});
  delete site.routes['v1.1.0/toc.html'];
  const problems = [{ source: 'docs', version: 'v1.1.0', message: `there are no docs at ${site.url}/v1.1.0/` }];
  expect(await site.compare()).toMatchObject({ pages: [], problems });
});

test('docs with no {version} cannot be compared', async () => {
  const { problems } = await comparePages(openDocsRun({ from: 'site' }), V1, V2);
  expect(problems).toMatchObject([{ message: expect.stringContaining('no {version}') }]);
});
