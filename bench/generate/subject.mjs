import { mergedPrs } from '../git.mjs';
import { writeWatch } from '../subject.mjs';
import { BRANCH, generateRepository, MESSAGES, RELEASE, SETTINGS } from './repository.mjs';
import { changeOf, MISSTATED, pagePath, promise, REFERENCE } from './site.mjs';
import { documentedDefault, keyName, MOVED, modulePath, tableName } from './source.mjs';
import { times } from './words.mjs';

/** About the size of the shipped watch and its upstream. `pages` is for each version. */
export const USUAL = { seed: 0, claims: 32, pages: 192, commits: 5000 };

/** An invented upstream and its watch. What a run should find is known from how they were made. */
export function generatedSubject(changed = {}) {
  const size = { ...USUAL, ...changed };
  const repository = generateRepository(size);
  const claims = times(size.claims, (index) => [`claim-${index}`, { says: `Claim ${index}.`, ...claim(index) }]);
  const watch = writeWatch(`example-${size.seed}`, {
    release: RELEASE,
    branch: BRANCH,
    git: repository,
    docs: { from: 'git:gh-pages:{version}/en', content: 'main', index: 'toc.html' },
    settings: { page: REFERENCE, source: { files: SETTINGS, root: 'Config' } },
    track: mergedPrs(repository, BRANCH, 10).map(({ number }) => number),
    claims: Object.fromEntries(claims),
  });
  const expected = {
    verdicts: claims.map(([id], index) => `${id}: holds, ${index === MOVED ? 'contradicted' : 'holds'}`),
    pages: times(size.pages, (index) => (changeOf(index) ? `${pagePath(index)}: ${changeOf(index)}` : [])).flat(),
    settings: [`${tableName(MOVED)}.${keyName(MOVED)}: default`],
    findings: [`${tableName(MISSTATED)}.${keyName(MISSTATED)}`],
  };
  return { name: 'a generated upstream', repository, from: RELEASE, to: BRANCH, flags: ['-w', watch], expected };
}

/** Four kinds of claim take turns, and each cites its own row, page, file or key. */
function claim(index) {
  const file = modulePath(index);
  if (index % 4 === 0) {
    const row = { page: REFERENCE, section: tableName(index), row: keyName(index), column: 'Default' };
    return {
      value: documentedDefault(index),
      evidence: [row, { file: SETTINGS, symbol: `default_${keyName(index)}` }],
    };
  }
  if (index % 4 === 1) {
    const topic = (index - 1) / 2;
    const page = { page: pagePath(topic), contains: promise(topic) };
    return { evidence: [page, { file, contains: `module ${index} was cut short` }] };
  }
  if (index % 4 === 2) {
    const call = { file, pattern: 'close_stream($STREAM, $VALUE)' };
    return { value: index + 1, evidence: [call, { file, symbol: 'IDLE_TIMEOUT' }] };
  }
  return { value: `[marker ${index}]`, evidence: [{ file: MESSAGES, key: `marker-${index}` }] };
}
