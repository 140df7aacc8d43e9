// Scores `audit` against known fixes of docs. Build first.
//
//   node scripts/score-audit.mjs CASES.json CLONES [--repo PART] [--rows 3,17] [--cache DIR] [--quick]
//
// A case is { repo, parent, fix, docsFolder, docsFile, subject }. CLONES holds OWNER+NAME/repo or OWNER+NAME.
// A hit is a finding in that file at `parent`, about a line that `fix` changed, which is gone at `fix`.
// --quick audits each case once: in place of that last test, the finding must be about the case's subject.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, posix, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { audit, subjectFromFlags } from '../dist/index.js';

const PARAGRAPH_LINES = 12;
const text = { type: 'string' };
const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { repo: text, rows: text, cache: text, quick: { type: 'boolean' } },
});
const [casesFile, clones] = positionals;
const cases = JSON.parse(readFileSync(casesFile, 'utf8'))
  .map((each, row) => ({ ...each, row }))
  .filter(({ repo, row }) => repo.includes(flags.repo ?? '') && (flags.rows?.split(',').includes(`${row}`) ?? true));

const scratch = mkdtempSync(join(tmpdir(), 'score-audit-'));
const git = (folder, ...args) => execFileSync('git', ['-C', folder, ...args], { encoding: 'utf8', maxBuffer: 2 ** 28 });

/** An audit is of a tag or branch, so the commits get one in a clone that borrows the objects. */
function cloneOf(repo) {
  const name = repo.replace('/', '+');
  const original = [resolve(clones, name, 'repo'), resolve(clones, name)].find(existsSync);
  if (!existsSync(join(scratch, name))) git(scratch, 'clone', '-q', '--bare', '--shared', original, name);
  return join(scratch, name);
}

async function findingsAt(commit, { repo, docsFolder, docsFile }) {
  git(cloneOf(repo), 'update-ref', 'refs/heads/scored', commit);
  const subject = subjectFromFlags({ repo, git: cloneOf(repo), docs: `git:{version}:${docsFolder}`, issues: 'none' });
  const { findings } = await audit(subject, { version: 'scored', offline: true, cache: flags.cache });
  return findings.filter(({ page }) => posix.join(docsFolder, page) === docsFile);
}

/** The proven hit of a case, or else the suspected one. */
async function hitOf(known) {
  const diff = git(cloneOf(known.repo), 'diff', '-U0', known.parent, known.fix, '--', known.docsFile);
  const hunks = [...diff.matchAll(/^@@ -(\d+)(?:,(\d+))? .*\n((?:-.*\n)*)/gm)];
  // A finding's line is the first of its paragraph.
  const isAboutChange = ({ subject, docs }) =>
    hunks.some(
      ([, start, length = 1, removed]) =>
        docs.line > Number(start) - PARAGRAPH_LINES &&
        docs.line < Number(start) + Number(length) &&
        removed.includes(docs.value ?? subject.split('.').at(-1)),
    );
  const candidates = (await findingsAt(known.parent, known)).filter(isAboutChange);
  if (flags.quick)
    return candidates.find(
      ({ subject }) =>
        subject.toLowerCase().includes(known.subject.split(/[. ]/).at(-1).toLowerCase()) ||
        known.subject.startsWith(subject),
    );
  const remaining = candidates.length === 0 ? [] : await findingsAt(known.fix, known);
  return candidates.find(({ id }) => !remaining.some((each) => each.id === id));
}

const tally = { proven: 0, suspected: 0, missed: 0 };
for (const known of cases) {
  const hit = await hitOf(known).catch((error) => console.log(`  ${error.message}`));
  const outcome = hit?.confidence ?? 'missed';
  tally[outcome]++;
  console.log(
    `${known.row} ${outcome} ${known.repo} ${known.subject}${hit ? `: ${hit.summary} ${hit.doubt ?? ''}` : ''}`,
  );
}
rmSync(scratch, { recursive: true });
console.log(`\nOf ${cases.length}: ${tally.proven} proven, and ${tally.proven + tally.suspected} with the suspected.`);
