import { readFileSync } from 'node:fs';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { tempFolder } from '../support/folder.js';
import type { TestProject } from '../support/project.js';
import { retriesStory } from '../support/retries.js';

/** A name that stands in each library's own code, since a bundled one has no path of its own. */
const PARSERS = { yaml: 'YAMLParseError', zod: '$ZodError', 'ast-grep': 'napi-linux', 'markdown-it': 'linkify-it' };

async function parsersLoaded(project: TestProject, args: string[]) {
  const hooks = tempFolder({
    'hooks.mjs': `import { writeSync } from 'node:fs';
      export const load = (url, context, next) => (writeSync(2, url + '\\n'), next(url, context));`,
    'list.mjs': "(await import('node:module')).register('./hooks.mjs', import.meta.url);",
  });
  const { status, stderr } = await project.run(args, { NODE_OPTIONS: `--import ${pathToFileURL(hooks)}/list.mjs` });
  expect(status).toBe(0);
  const code = (stderr.match(/^file:.*/gm) ?? []).map((url) => readFileSync(fileURLToPath(url), 'utf8')).join();
  return Object.entries(PARSERS).flatMap(([name, mark]) => (code.includes(mark) ? name : []));
}

test('a check that finds nothing new loads no parser, even when the branch has moved', async () => {
  const { upstream, project } = retriesStory();
  expect(await parsersLoaded(project, ['check'])).toEqual(Object.keys(PARSERS));
  upstream.commit({ 'notes.txt': 'unrelated' });
  expect(await parsersLoaded(project, ['check'])).toEqual([]);
});

test('comparing docs alone loads no parser of source', async () => {
  const { upstream, project } = retriesStory({ claims: {} });
  upstream.commit({});
  expect(await parsersLoaded(project, ['upgrade', 'v1.0.0', 'main'])).not.toContain('ast-grep');
});
