import { expect, test } from 'vitest';
import { checksOf } from '../../src/check/side-by-side.js';
import { tempFolder } from '../support/folder.js';
import { TestProject } from '../support/project.js';
import { serve } from '../support/server.js';
import { TestUpstream } from '../support/upstream.js';

const released = new TestUpstream({ 'a.txt': 'a' }).tag('v1.0.0');
const another = new TestUpstream(released);

/** Each of two watches asks for the page of its own name, which is sent when `onAsked` has ended. */
async function checkBoth(second: TestUpstream, onAsked: (name: string) => unknown, options = {}) {
  const { url } = await serve(async (request, response) => {
    await onAsked(request.url.slice(1));
    response.end();
  });
  const watches = await Promise.all(
    Object.entries({ first: released, second }).map(async ([name, upstream]) => {
      const project = new TestProject(upstream, { claims: { up: { evidence: [{ url: `${url}/${name}` }] } } });
      return { ...(await project.watch()), name };
    }),
  );
  return watches.map(checksOf(watches, { state: tempFolder(), cache: tempFolder(), ...options }));
}

test('a watch that waits does not hold up the next', async () => {
  const checks = await checkBoth(another, (name) => name === 'first' && checks[1]);
  expect(await Promise.all(checks)).toMatchObject([
    { watch: 'first', problems: [] },
    { watch: 'second', problems: [] },
  ]);
});

test.each([
  ['they watch one repository', released, {}],
  ['experiments may run', another, { run: true }],
  ['they publish', another, { publish: 'me/notes', dryRun: true }],
])('watches take turns when %s', async (_, second, options) => {
  const order = new Set<string>();
  const checks = await checkBoth(second, (name) => order.add(`${name} reads`), options);
  await Promise.all(checks.map(async (result) => order.add(`${(await result).watch} ends`)));
  expect([...order]).toEqual(['first reads', 'first ends', 'second reads', 'second ends']);
});
