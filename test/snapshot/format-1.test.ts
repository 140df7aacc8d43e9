import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check, loadWatch } from '../../src/index.js';
import { Store } from '../../src/snapshot/store.js';
import { tempFolder } from '../support/folder.js';
import { changes } from '../support/project.js';

// The fixture is what a user stored in format 1, beside the upstream that it was read from. Every release must pass
// these tests with the fixture as it is: never regenerate it.

function storedByFormat1() {
  const folder = tempFolder();
  cpSync('test/fixtures/format-1', folder, { recursive: true });
  const git = (args: string[], input?: string | Buffer) =>
    execFileSync('git', args, { cwd: folder, input, stdio: 'pipe' });
  const load = (commands: string | Buffer) => git(['-C', 'lantern.git', 'fast-import'], commands);
  git(['init', '--bare', 'lantern.git']);
  load(readFileSync(join(folder, 'lantern.export')));
  const options = { state: folder, cache: tempFolder(), offline: true, now: () => new Date('2026-03-10') };
  const run = async () => check(await loadWatch(join(folder, 'watches/lantern.yml')), options);
  return { load, run, snapshot: () => new Store(folder, 'lantern').load() };
}

test('a snapshot of format 1 opens whole, and its upstream shows no change', async () => {
  const { run, snapshot } = storedByFormat1();
  const { format: _, ...stored } = JSON.parse(
    readFileSync('test/fixtures/format-1/snapshots/lantern/snapshot.json', 'utf8'),
  );
  expect(await snapshot()).toMatchObject(stored);
  expect(await run()).toMatchObject({ baseline: false, changes: [], notices: [] });
});

test('what changed since a snapshot of format 1 is seen, and continues its history', async () => {
  const { load, run, snapshot } = storedByFormat1();
  const data = (text: string) => `data ${text.length}\n${text}\n`;
  load(
    `commit refs/heads/main\ncommitter Example <lantern@git.example> 1773100000 +0000\n${data('Revert "Resume from the last byte received (#14)"')}from refs/heads/main^0\n` +
      `M 100644 inline src/download.ts\n${data('export const DEFAULT_RETRIES = 4;\n\nexport function onCut(download: Download): void {\n  resume(download, 0);\n}\n')}` +
      `M 100644 inline docs/downloads.md\n${data('# Downloads\n\n| Key | Default |\n|---|---|\n| `other` | `1` |\n\n## Interruptions\n\nIt starts again.\n')}D docs/internals.md\n`,
  );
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
