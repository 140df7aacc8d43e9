import { expect, test } from 'vitest';
import { findPhrases, literalConstants } from '../../../src/upstream/source/survey.js';
import { TestUpstream } from '../../support/upstream.js';

async function opened() {
  const origin = new TestUpstream({
    'src/lib.rs':
      '#[cfg(test)] mod helpers;\nconst WAIT: u8 = 5;\n// old words\nfn log() { warn!("stream \\\n failed"); }',
    'src/helpers.rs': 'const FAKE: &str = "test words";',
    'cli.ftl': 'bye = see you',
    'huge.rs': ' '.repeat(9 * 1024 * 1024),
  });
  const { source, repository } = await origin.open();
  const commit = origin.git('rev-parse', 'HEAD');
  return { source, commit, files: (glob: string) => repository.files(commit, glob) };
}

test('the literal constants of some files leave out tests', async () => {
  const { source, commit, files } = await opened();
  expect(await literalConstants(source, commit, await files('src'))).toEqual({
    found: [{ name: 'WAIT', value: '5', path: 'src/lib.rs', line: 2, quote: 'const WAIT: u8 = 5;' }],
    failures: [],
  });
});

test('many phrases are sought at once, and a file that could not be read is told', async () => {
  const { source, commit, files } = await opened();
  const phrases = ['stream failed', 'old words', 'test words', 'see you', 'nowhere'];
  const { found, failures } = await findPhrases(source, commit, await files('**'), phrases);
  expect([...found].map(([phrase, { path, line }]) => `${phrase}: ${path}:${line}`)).toEqual([
    'see you: cli.ftl:1',
    'stream failed: src/lib.rs:4',
  ]);
  expect(failures.map(({ message }) => message)).toEqual(['huge.rs is 9 MiB, over the limit of 8 MiB']);
});
