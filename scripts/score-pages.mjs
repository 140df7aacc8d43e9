import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, posix, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

// Holds the pages that `upgrade` reports, with the docs detected, against `git diff`. It prints what is left to label:
// a fixed sample of the edits, and each page that git shows as changed and `upgrade` does not.
// Usage: node scripts/score-pages.mjs CLONE FROM TO [SAMPLE]

const [clone, from, to, sample = '9'] = process.argv.slice(2);
const command = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
const git = (...args) => execFileSync('git', ['-C', clone, ...args], { encoding: 'utf8', maxBuffer: 1 << 28 });

function review() {
  const folder = mkdtempSync(join(tmpdir(), 'score-pages-'));
  const watch = { repo: 'any/name', git: resolve(clone), release: from, branch: to, docs: 'auto', issues: 'none' };
  writeFileSync(join(folder, 'watch.yml'), JSON.stringify(watch));
  const args = [command, 'upgrade', from, to, '-w', 'watch.yml', '--cache', 'cache', '--offline', '--json'];
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd: folder, encoding: 'utf8', maxBuffer: 1 << 28 });
  rmSync(folder, { recursive: true });
  if (!stdout) throw new Error(stderr);
  return JSON.parse(stdout);
}

const { pages, docs, notices, problems } = review();
console.log([...notices, ...problems.map(({ message }) => `Problem: ${message}`)].join('\n'));
const { folder } = docs.at(-1);
const changed = git('diff', '--name-only', '--no-renames', from, to, '--', folder || '.')
  .split('\n')
  .filter((path) => /\.(mdx?|rst|adoc)$/.test(path));
const reported = new Set(pages.map(({ page }) => posix.join(folder, page)));
const edited = pages.filter(({ change }) => change === 'edited');
console.log(`${pages.length} pages reported, ${edited.length} as edited; git shows ${changed.length} as changed`);

for (const path of changed.filter((each) => !reported.has(each))) {
  const words = git('diff', '--word-diff=porcelain', '-U0', from, to, '--', path).match(/^[+-](?![+-]{2} ).*/gm) ?? [];
  console.log(`\nNot reported: ${path}\n  ${words.join(' ').slice(0, 400)}`);
}

const order = ({ page, heading }) => createHash('sha256').update(`${page}#${heading}`).digest('hex');
const edits = edited.flatMap(({ page, sections }) => sections.map((section) => ({ page, ...section })));
for (const { page, heading, before, after } of edits
  .sort((a, b) => order(a).localeCompare(order(b)))
  .slice(0, sample)) {
  const [was, is] = [before.join(' '), after.join(' ')];
  let start = 0;
  while (start < was.length && was[start] === is[start]) start++;
  const shown = (text) => text.slice(Math.max(0, start - 30), start + 110);
  const note = changed.includes(posix.join(folder, page)) ? '' : ' (its own file did not change)';
  console.log(`\nEdit: ${page}, ${heading}${note}\n  - ${shown(was)}\n  + ${shown(is)}`);
}
