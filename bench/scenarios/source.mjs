import assert from 'node:assert/strict';
import { commit } from '../generate/repository.mjs';
import { moduleFile } from '../generate/source.mjs';
import { times } from '../generate/words.mjs';
import { git } from '../git.mjs';
import { freshFolder, stilltrue } from '../measure.mjs';
import { writeWatch } from '../subject.mjs';
import { row } from './ten-times.mjs';

const MEBIBYTES = 7;

/** One file of Rust, which differs between the release and the branch, so that it is parsed twice. */
function contender(mebibytes) {
  const modules = Math.floor((mebibytes * 2 ** 20) / moduleFile(0, 0).length);
  const bulk = times(modules, (index) => `mod part_${index} {\n${moduleFile(0, index)}}\n`).join('');
  const version = (mark) => commit('main', mark, 'Edit', [['lib.rs', `${bulk}const LIMIT: u32 = ${mark};\n`]]);
  const folder = freshFolder();
  git(folder, ['init', '--quiet', '--bare']);
  git(folder, ['fast-import', '--quiet'], `${version(1)}reset refs/tags/v1.0.0\nfrom :1\n${version(2)}`);
  const evidence = [{ symbol: 'LIMIT' }, { pattern: 'const LIMIT: u32 = $VALUE;' }];
  const claims = { limit: { value: 1, evidence: evidence.map((each) => ({ file: 'lib.rs', ...each })) } };
  const watch = writeWatch('source', { git: folder, release: 'v1.0.0', branch: 'main', claims });
  return () => {
    const run = stilltrue(['check', '-w', watch, '--offline']);
    const values = Object.values(run.result.claims[0].at).flatMap((at) => at.evidence.map(({ value }) => value));
    assert.deepEqual(values.sort(), ['1', '1', '2', '2']);
    return run;
  };
}

export async function source(_subject, runs) {
  const contenders = { usual: contender(MEBIBYTES / 10), large: contender(MEBIBYTES) };
  return [await row(`Ten times the text of \`lib.rs\` (${MEBIBYTES} MiB): \`check\``, runs, contenders)];
}
