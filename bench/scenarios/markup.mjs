import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { times, writer } from '../generate/words.mjs';
import { freshFolder, stilltrue } from '../measure.mjs';
import { writeWatch } from '../subject.mjs';
import { row } from './ten-times.mjs';

const LAST_WORDS = 'This is the end';

/** Each gives the size of the large page in MiB, and writes one part of it from a number and a sentence. */
const PAGES = {
  'code.html': [2.4, (index, text) => `${index ? '' : '<pre>'}<div>${text}</div>`],
  'page.md': [
    7,
    (index, text) => `## Part ${index}\n\n!!! note\n    ${text}\n\n| Key | Text |\n|-|-|\n| \`a\` | ${text} |\n\n`,
  ],
  'page.mdx': [
    7,
    (index, text) => `## Part ${index}\n\n<Tab label="a">\n  ${text}\n</Tab>\n\n:::tip\n${text}\n:::\n\n`,
  ],
  'page.rst': [7, (index, text) => `Part ${index}\n------------\n\n.. option:: --a\n\n   ${text}\n\n- ${text}\n\n`],
  'page.adoc': [0.45, (index, text) => `== Part ${index}\n\nNOTE: ${text}\n\n|===\n|a |${text}\n|===\n\n`],
};

function contender({ repository: git, from: release, to: branch }, name, mebibytes, part) {
  const { sentence } = writer(0);
  const count = Math.floor((mebibytes * 2 ** 20) / part(99_999, 'x'.repeat(90)).length);
  const folder = freshFolder();
  writeFileSync(join(folder, name), `${times(count, (index) => part(index, sentence())).join('')}${LAST_WORDS}`);
  const claims = { end: { evidence: [{ page: name, contains: LAST_WORDS }] } };
  const watch = writeWatch('page', { git, release, branch, docs: { from: folder }, claims });
  return () => {
    const run = stilltrue(['check', '-w', watch, '--offline']);
    assert(run.results[0].claims[0].at[release].evidence[0].quote.includes(LAST_WORDS));
    return run;
  };
}

export async function markup(subject, runs) {
  const rows = [];
  for (const [name, [mebibytes, part]] of Object.entries(PAGES)) {
    const contenders = {
      usual: contender(subject, name, mebibytes / 10, part),
      large: contender(subject, name, mebibytes, part),
    };
    rows.push(await row(`Ten times the text of \`${name}\` (${mebibytes} MiB): \`check\``, runs, contenders));
  }
  return rows;
}
