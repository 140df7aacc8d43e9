import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { changes } from '../support/project.js';
import { storedState } from '../support/stored.js';

// The fixture is what a user stored in format 1, beside the upstream that it was read from. Every release must pass
// these tests with the fixture as it is: never regenerate it.

test('a snapshot of format 1 opens whole, and its upstream shows no change', async () => {
  const { run, snapshot } = storedState('format-1', 'lantern');
  const { format: _, ...stored } = JSON.parse(
    readFileSync('test/fixtures/format-1/snapshots/lantern/snapshot.json', 'utf8'),
  );
  expect(await snapshot()).toMatchObject(stored);
  expect(await run()).toMatchObject({ baseline: false, changes: [], notices: [] });
});

test('what changed since a snapshot of format 1 is seen, and continues its history', async () => {
  const { commit, run, snapshot } = storedState('format-1', 'lantern');
  commit('Revert "Resume from the last byte received (#14)"', {
    'src/download.ts':
      'export const DEFAULT_RETRIES = 4;\n\nexport function onCut(download: Download): void {\n  resume(download, 0);\n}\n',
    'docs/downloads.md':
      '# Downloads\n\n| Key | Default |\n|---|---|\n| `other` | `1` |\n\n## Interruptions\n\nIt starts again.\n',
    'docs/internals.md': null,
  });
  expect(changes(await run())).toEqual(
    expect.arrayContaining([
      'delivery #12 v1.1.0: released > reverted',
      'value retries-default main: 3 > 4',
      'evidence-lost retries-default main: 2 > missing',
      'wording downloads.md#interruptions main',
      expect.stringMatching(/^finding missing-path-\w+ main: proven > null/),
    ]),
  );
  expect((await snapshot())?.reports.map(({ number }) => number)).toEqual([1, 2, 3, 4]);
});
