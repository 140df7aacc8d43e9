import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { check, loadWatch } from '../dist/index.js';

const DAY = 24 * 60 * 60;

const program = new Command('node scripts/replay.mjs')
  .description("Plays a clone's history to a watch, and prints what would have been posted. The clone is only read.")
  .argument('<clone>', 'a local repository with its tags')
  .argument('<watch>', 'a watch file')
  .option('--from <tag>', "the pin, where the replay starts (default: the watch's release)")
  .addOption(new Option('--by <step>', 'what comes between two checks').choices(['day', 'release']).default('day'))
  .option('--docs <from>', "replaces the watch's docs.from, since a site has no history")
  .option('--state <dir>', 'keep the snapshot and the reports there')
  .option('--cache <dir>', 'keep the cache there')
  .parse();
const [clone, file] = program.args;
const options = program.opts();

const git = (folder, args, input) =>
  execFileSync('git', ['-C', folder, ...args], { input, encoding: 'utf8', maxBuffer: Infinity }).trim();
const rows = (args) =>
  git(clone, args)
    .split('\n')
    .map((line) => line.split(' '));

/** Each check: its time, the branch's head, and the tags that there are by then. */
function stepsOf({ release, branch }) {
  const format = '--format=%(creatordate:unix) %(refname:lstrip=2) %(objectname)';
  const tags = rows(['for-each-ref', '--sort=creatordate', format, 'refs/tags']).map(([time, name, id]) => ({
    time: Number(time),
    name,
    id,
  }));
  const start = tags.find(({ name }) => name === release) ?? program.error(`${clone} has no tag ${release}`);
  const at = (time, head) => ({ time, head, tags: tags.filter((tag) => tag.time <= time) });
  if (options.by === 'release')
    return tags.filter(({ time }) => time >= start.time).map(({ time, id }) => at(time, `${id}^{commit}`));

  const commits = rows(['log', '--first-parent', '--format=%ct %H', branch, '--']);
  const days = Math.ceil((commits[0][0] - start.time) / DAY);
  return Array.from({ length: days + 1 }, (_, day) => start.time + day * DAY).map((time) =>
    at(time, commits.find(([committed]) => committed <= time)[1]),
  );
}

const scratch = mkdtempSync(join(tmpdir(), 'stilltrue-replay-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
// This repository borrows the clone's objects, and has only the refs of the moment that is being played.
const stage = join(scratch, 'stage.git');
git(scratch, ['init', '--quiet', '--bare', stage]);
writeFileSync(
  join(stage, 'objects/info/alternates'),
  git(clone, ['rev-parse', '--path-format=absolute', '--git-path', 'objects']),
);

const watch = await loadWatch(file, { git: stage, release: options.from, docs: options.docs, issues: 'none' });
const access = {
  state: options.state ?? scratch,
  cache: options.cache ?? join(scratch, 'cache'),
  offline: true,
  env: {},
};
const steps = stepsOf(watch);
const totals = { reports: 0, postings: 0 };
let told = [];
for (const { time, head, tags } of steps) {
  const refs = [[`heads/${watch.branch}`, head], ...tags.map(({ name, id }) => [`tags/${name}`, id])];
  git(stage, ['update-ref', '--stdin'], refs.map(([name, id]) => `update refs/${name} ${id}\n`).join(''));
  const now = new Date(time * 1000);
  const { events, notices } = await check(watch, { ...access, now: () => now });
  const isPosted = events.some(({ muted }) => !muted);
  totals.reports += Number(events.length > 0);
  totals.postings += Number(isPosted);
  const day = now.toISOString().slice(0, 10);
  for (const notice of notices.filter((each) => !told.includes(each))) console.log(`${day} notice  ${notice}`);
  told = notices;
  for (const { title, muted, commit, edits = [] } of events) {
    console.log(`${day} ${muted ? 'muted ' : 'posted'}  ${title}`);
    const details = edits.flatMap(({ before, after }) => [before && `was: ${before}`, after && `now: ${after}`]);
    for (const line of [...details, commit && `commit ${commit.id.slice(0, 10)}: ${commit.subject}`].filter(Boolean)) {
      console.log(`${' '.repeat(19)}${line}`);
    }
  }
}
console.log(`\n${steps.length} checks gave ${totals.reports} reports, of which ${totals.postings} would be posted.`);
