import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ROOT } from '../builds.mjs';
import { git, lines } from '../git.mjs';
import { builds, freshFolder, race, timed } from '../measure.mjs';
import { writeWatch } from '../subject.mjs';

const LIMITS = { seconds: 10, megabytes: 600 };
/** How far back a project without releases is compared. */
const COMMITS_BACK = 100;

const casesOf = (set) => JSON.parse(readFileSync(join(ROOT, `corpus/cases/${set}.json`), 'utf8'));

/** The release before this one, among the tags that are spelt like it. */
function versionBefore(clone, version) {
  const shapeOf = (tag) => tag.replace(/\d+/g, '0');
  const tags = lines(git(clone, ['tag', '--sort=version:refname'])).filter((tag) => shapeOf(tag) === shapeOf(version));
  return tags[tags.indexOf(version) - 1] ?? lines(git(clone, ['rev-parse', `${version}~${COMMITS_BACK}`]))[0];
}

/** The settings of two versions, detected and cold, for each project of the corpus. It needs `--clones`. */
export async function corpusSettings(_subject, runs, { clones, projects }) {
  if (!clones) return [];
  // The last upgrade of a project has its largest versions, and a settings case only counts where it has none.
  const cases = new Map([...casesOf('settings'), ...casesOf('upgrades')].map((each) => [each.repo, each]));
  const all = [];
  for (const { repo, version, from, to = version } of cases.values()) {
    if (projects && !projects.includes(repo)) continue;
    const clone = resolve(clones, repo);
    const release = from ?? versionBefore(clone, to);
    const watch = writeWatch('detected', { git: clone, release, branch: to, settings: 'auto' });
    const { cold } = await race(runs, {
      cold() {
        const folders = ['--cache', freshFolder(), '--state', freshFolder()];
        const args = ['upgrade', release, to, '-w', watch, '--offline', '--json', ...folders];
        // A real project may have files that cannot be read, and so exit with 3.
        const run = timed([process.execPath, builds.now.command, ...args], { exits: [0, 3] });
        assert(Array.isArray(JSON.parse(run.stdout).settings), `${repo} gave no settings`);
        return run;
      },
    });
    console.error(`${repo} ${release} ${to}: ${JSON.stringify({ ...cold, earlier: undefined })}`);
    all.push({ repo, figures: cold });
  }
  const rowOf = (word, kind, unit) => {
    const [{ repo, figures }] = all.toSorted((a, b) => b.figures[kind] - a.figures[kind]);
    const over = all.filter((each) => each.figures[kind] > LIMITS[kind]).map((each) => each.repo);
    const result = `${over.length} of ${all.length} over ${LIMITS[kind]} ${unit}${over[0] ? `: ${over.join(', ')}` : ''}`;
    return { work: `The settings of two versions, cold: the ${word} project of the corpus, ${repo}`, figures, result };
  };
  return [rowOf('slowest', 'seconds', 's'), rowOf('largest', 'megabytes', 'MB')];
}
