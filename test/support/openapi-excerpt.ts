import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { once } from '../../src/base/once.js';
import { Cache } from '../../src/upstream/cache.js';

const require = createRequire(import.meta.url);
const KEPT = fileURLToPath(new URL('../../node_modules/.cache/stilltrue-tests', import.meta.url));
const PATHS = /^\/(user|repos\/\{owner\}\/\{repo\}(\/(issues|pulls|releases)\b.*)?)$/;

/**
 * The part of GitHub's OpenAPI description that a fake here may serve. It is kept on disk, since the whole is 13 MB,
 * and a process that has held it takes longer to start each git.
 */
export const description = once(() => {
  const [cache, key] = [new Cache(KEPT), [require('@octokit/openapi/package.json').version, PATHS.source]];
  const kept = cache.get('openapi', key);
  if (kept) return kept;
  const made = excerpt(
    JSON.parse(readFileSync(require.resolve('@octokit/openapi/generated/api.github.com.json'), 'utf8')),
  );
  cache.set('openapi', key, made);
  return made;
});

function excerpt(whole) {
  const components = { schemas: {}, responses: {}, parameters: {} };
  const takeReferences = (node: object) => {
    for (const [, kind, name] of JSON.stringify(node).matchAll(/"#\/components\/(\w+)\/([^"]+)"/g)) {
      if (!components[kind] || components[kind][name]) continue;
      components[kind][name] = whole.components[kind][name];
      takeReferences(components[kind][name]);
    }
  };
  const paths = Object.fromEntries(Object.entries(whole.paths).filter(([path]) => PATHS.test(path)));
  takeReferences(paths);
  return { paths, components };
}
