import { availableParallelism, cpus, loadavg, totalmem, type } from 'node:os';
import { join } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { buildOf, ROOT } from './builds.mjs';
import { generatedSubject } from './generate/subject.mjs';
import { git } from './git.mjs';
import { builds } from './measure.mjs';
import { cold, quiet } from './scenarios/check.mjs';
import { corpusSettings } from './scenarios/corpus-settings.mjs';
import { crowded } from './scenarios/crowded.mjs';
import { shipped, shippedAtLimit, tracker } from './scenarios/delivery.mjs';
import { detection } from './scenarios/detection.mjs';
import { fetches } from './scenarios/fetches.mjs';
import { growth } from './scenarios/growth.mjs';
import { guides } from './scenarios/guides.mjs';
import { markup } from './scenarios/markup.mjs';
import { readers } from './scenarios/readers.mjs';
import { listPins, reviewPins } from './scenarios/review.mjs';
import { site } from './scenarios/site.mjs';
import { source } from './scenarios/source.mjs';
import { claims, commits, pages, watches } from './scenarios/ten-times.mjs';
import { when, whenAmongFiles } from './scenarios/when.mjs';
import { audit, settings, unwatched } from './scenarios/whole-site.mjs';
import { clonedSubject } from './subject.mjs';
import { markdownTable } from './table.mjs';

/** Each takes the subject, the number of runs and all options, and gives rows of the table. */
const SCENARIOS = {
  site,
  quiet,
  cold,
  settings,
  detection,
  corpusSettings,
  fetches,
  audit,
  unwatched,
  shipped,
  shippedAtLimit,
  when,
  whenAmongFiles,
  tracker,
  claims,
  crowded,
  growth,
  pages,
  commits,
  watches,
  markup,
  source,
  readers,
  reviewPins,
  listPins,
  guides,
};

function wholeNumber(typed) {
  if (!/^[1-9]\d*$/.test(typed)) throw new InvalidArgumentError('Give a whole number above 0.');
  return Number(typed);
}

const options = new Command('npm run bench --')
  .description('Measures the built command beside its peers, and prints a Markdown table.')
  .addOption(new Option('--only <names...>', 'run only these').choices(Object.keys(SCENARIOS)))
  .option('--runs <n>', 'how often each is run', wholeNumber, 3)
  .option('--against <commits...>', 'build these earlier commits, and run each row beside them', [])
  .option('--clone <path>', 'a real clone with its site on gh-pages under VERSION/en/ (default: a generated upstream)')
  .option('--project <path>', 'a clone of any project, such as traefik, to audit with no watch')
  .option('--watch <file>', "the clone's watch (default: watches/zeroclaw.yml, of the first earlier commit if any)")
  .option('--from <tag>', "the clone's release", 'v0.8.4')
  .option('--to <branch>', "the clone's branch", 'master')
  .option('--detect <clone-from-to...>', 'a real clone and two of its tags, whose settings are detected and fetched')
  .option('--clones <dir>', "holds OWNER/REPO for the corpus's projects, whose settings are then measured")
  .option('--projects <repos...>', 'measure only these of them')
  .option('--renovate <command...>', 'a Node that Renovate runs on and its dist/renovate.js, to list pins beside')
  .parse()
  .opts();

builds.earlier = options.against.map(buildOf);
// An earlier commit may refuse the keys of a later watch.
options.watch ??= join(builds.earlier[0]?.folder ?? ROOT, 'watches/zeroclaw.yml');

const [load] = loadavg();
const subject = options.clone ? clonedSubject(options) : generatedSubject();
const rows = [];
for (const name of options.only ?? Object.keys(SCENARIOS)) {
  const start = performance.now();
  try {
    rows.push(...(await SCENARIOS[name](subject, options.runs, options)));
  } catch (error) {
    console.error(error);
    rows.push({ work: name, figures: {}, result: '**failed, or gave a wrong result**' });
    process.exitCode = 1;
  }
  console.error(`${name} took ${Math.round((performance.now() - start) / 1000)} s`);
}

console.log(`${markdownTable(rows, builds.earlier)}

Subject: ${subject.name}; the rows for ten times the size always use generated ones.
Times are medians of at least ${options.runs} runs, taken in turn with the peer's. CPU time includes child processes.
Memory is the peak of the largest process. Both need GNU time at \`/usr/bin/time\`.
Machine: ${availableParallelism()} cores (${cpus()[0]?.model}), ${Math.round(totalmem() / 2 ** 30)} GiB, ${type()}, \
Node ${process.versions.node}, ${String(git(ROOT, ['--version'])).trim()}; load ${load.toFixed(1)} at the start.`);
