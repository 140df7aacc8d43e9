// Scores `shipped` with local clones and no tracker. Build first. CLONES holds OWNER+NAME/repo or OWNER+NAME.
//
//   node scripts/score-deliveries.mjs CLONES --cases CASES.json [--repo PART]
//   node scripts/score-deliveries.mjs CLONES --withhold-notes OWNER/NAME... [--prs 100]
//
// A case is { repo, pr, first, absentAt, alsoAt }. The second form makes its cases from the projects' release notes,
// and then answers without the notes. Notes can be wrong too, so check each disagreement with git.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { subjectFromFlags } from '../dist/index.js';
import { listingsOf } from '../dist/upstream/delivery/by-notes.js';
import { openDeliveries } from '../dist/upstream/delivery/deliveries.js';
import { namedVersion } from '../dist/upstream/git/versions.js';
import { openUpstream } from '../dist/upstream/upstream.js';

/** PRs are taken from the notes of this many of a project's highest releases. */
const RELEASES = 40;
const NO_NOTES = { between: async () => ({ lines: [], sources: [], missing: [], problems: [] }) };

const text = { type: 'string' };
const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { cases: text, repo: text, prs: text, cache: text, 'withhold-notes': { type: 'boolean' } },
});
const [clones, ...projects] = positionals;

function open(repo, release) {
  const folder = join(clones, repo.replace('/', '+'));
  const git = existsSync(join(folder, 'repo')) ? join(folder, 'repo') : folder;
  return openUpstream(subjectFromFlags({ repo, git, release, issues: 'none' }), { offline: true, cache: flags.cache });
}

function score({ repo, pr, first, absentAt, alsoAt = [] }, delivery) {
  const expected = [...(absentAt ? [[absentAt, false]] : []), ...alsoAt.map((name) => [name, true])];
  const isWrong =
    (delivery.status !== 'unknown' && (delivery.status !== 'released' || delivery.first !== first)) ||
    expected.some(([name, has]) => delivery.at[name] === !has);
  const isUnknown = delivery.status === 'unknown' || expected.some(([name]) => delivery.at[name] === null);
  const outcome = isWrong ? 'disagrees' : isUnknown ? 'unknown' : 'agrees';
  if (outcome !== 'agrees') console.log(`${repo}#${pr} ${outcome}: expected ${first}, got ${JSON.stringify(delivery)}`);
  return outcome;
}

async function scoreCase(row) {
  const { repository, deliveries } = open(row.repo, row.absentAt);
  const versions = await Promise.all([row.absentAt, ...row.alsoAt].map((name) => namedVersion(repository, name)));
  const [{ delivery }] = await deliveries.track([{ number: row.pr }], versions);
  return score(row, delivery);
}

/** Spreads `count` PRs evenly over those that the notes list. A number with no pull ref is an issue. */
async function scoreWithoutNotes(repo, count) {
  const { subject, repository, notes, access } = open(repo);
  const releases = await repository.releases();
  const { lines } = await notes.between(undefined, await namedVersion(repository, 'latest'));
  const listings = listingsOf(lines, { releases, repo });
  const recent = [...listings].filter(([, [{ release }]]) => releases.slice(-RELEASES).includes(release));
  const heads = await repository.pullHeads(recent.map(([pr]) => pr));
  const all = recent.filter(([pr]) => heads.has(pr)).map(([pr, [{ release }]]) => ({ repo, pr, first: release.name }));
  const length = Math.min(count, all.length);
  const rows = Array.from({ length }, (_, index) => all[Math.floor((index * all.length) / length)]);
  const entries = rows.map(({ pr }) => ({ number: pr }));
  const tracked = await openDeliveries(subject, repository, NO_NOTES, access).track(entries, []);
  return rows.map((row, index) => score(row, tracked[index].delivery));
}

const outcomes = [];
if (flags['withhold-notes']) {
  for (const [index, repo] of projects.entries()) {
    const count = Math.ceil((Number(flags.prs ?? 100) - outcomes.length) / (projects.length - index));
    outcomes.push(...(await scoreWithoutNotes(repo, count)));
  }
} else {
  const cases = JSON.parse(readFileSync(flags.cases, 'utf8')).filter(({ repo }) => repo.includes(flags.repo ?? ''));
  for (const row of cases) outcomes.push(await scoreCase(row));
}
const tally = (outcome) => outcomes.filter((each) => each === outcome).length;
console.log(
  `${outcomes.length} PRs: ${tally('agrees')} agree, ${tally('disagrees')} disagree, ${tally('unknown')} unknown`,
);
