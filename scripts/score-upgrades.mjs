// Scores `upgrade` against known changes of settings. Build first.
//
//   node scripts/score-upgrades.mjs CASES.json CLONES [--repo PART] [--sources FILE] [--cache DIR] [--rows]
//
// A case is { repo, from, to, name, change }, where change is `default`, `removed`, or `none` for a look-alike.
// CLONES holds OWNER+NAME/repo or OWNER+NAME. --sources maps a repo to its `settings.source`, as JSON or YAML.
// --rows also prints the changes that no case lists, to be checked with git.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { parse } from 'yaml';
import { subjectFromFlags, upgrade } from '../dist/index.js';

const text = { type: 'string' };
const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { repo: text, sources: text, cache: text, rows: { type: 'boolean' } },
});
const [casesFile, clones] = positionals;
const cases = JSON.parse(readFileSync(casesFile, 'utf8')).filter(({ repo }) => repo.includes(flags.repo ?? ''));
const sources = flags.sources ? parse(readFileSync(flags.sources, 'utf8')) : {};

/** The default and removed rows of one upgrade. Being a watch with no docs spares it the comparison of pages. */
async function changesOf({ repo, from, to }) {
  const folder = join(clones, repo.replace('/', '+'));
  const git = existsSync(join(folder, 'repo')) ? join(folder, 'repo') : folder;
  const settings = { sources: [sources[repo] ?? []].flat(), auto: !sources[repo] };
  const subject = { ...subjectFromFlags({ repo, git }), file: casesFile, docs: undefined, settings };
  const result = await upgrade(subject, { from, to, offline: true, cache: flags.cache });
  for (const { message } of result.problems) console.log(`  problem: ${message}`);
  return { ...result, rows: result.settings.filter(({ change }) => change === 'default' || change === 'removed') };
}

const isAbout = (row, name) => [row.key, ...row.names].includes(name);
const shown = ({ change, key, before, after }) => `${change} ${key}: ${before} > ${after}`.slice(0, 200);
const spanOf = ({ repo, from, to }) => `${repo} ${from} > ${to}`;
const outcomes = [];

for (const span of new Set(cases.map(spanOf))) {
  const its = cases.filter((each) => spanOf(each) === span);
  console.log(span);
  const { rows, uncompared } = await changesOf(its[0]);
  for (const { repo, name, change } of its) {
    const row = rows.find((each) => isAbout(each, name) && [each.change, 'none'].includes(change));
    outcomes.push({ repo, isReal: change !== 'none', isTold: row !== undefined });
    const why = uncompared.find(({ key }) => key === name)?.reason;
    if (change === 'none' && row) console.log(`  look-alike told: ${shown(row)}`);
    if (change !== 'none' && !row) console.log(`  missed: ${change} ${name}${why ? ` (${why})` : ''}`);
  }
  const unlisted = rows.filter((row) => !its.some(({ name }) => isAbout(row, name)));
  if (flags.rows) for (const row of unlisted) console.log(`  not listed: ${shown(row)}`);
}

function tally(label, list) {
  const share = (isReal) => {
    const kind = list.filter((each) => each.isReal === isReal);
    return `${kind.filter(({ isTold }) => isTold).length} of ${kind.length}`;
  };
  console.log(`${label}: ${share(true)} changes told, ${share(false)} look-alikes`);
}

console.log();
for (const repo of new Set(outcomes.map((each) => each.repo))) {
  tally(
    repo,
    outcomes.filter((each) => each.repo === repo),
  );
}
tally('All', outcomes);
