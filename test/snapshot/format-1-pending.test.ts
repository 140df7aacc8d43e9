import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FakeIssues } from '../support/fake-issues.js';
import { changes } from '../support/project.js';
import { storedState } from '../support/stored.js';

// The first release stored this fixture, with values that have units, a reworded section, findings, and a report that
// it could not publish. Never regenerate it.

test('it opens with no change and no report, and the report that is owed is published once', async () => {
  const { folder, run, snapshot } = storedState('format-1-pending', 'pump');
  const github = await FakeIssues.start();
  const publishing = { ...github.options, offline: false };

  expect(await run(publishing)).toMatchObject({ baseline: false, changes: [], report: null, problems: [] });
  await run(publishing);

  const owed = readFileSync(join(folder, 'reports/pump/0002-b88b5c64.md'), 'utf8');
  const heading = owed.match(/^## strokes.*/m)?.[0] ?? 'no heading';
  expect(github.issues).toHaveLength(2);
  expect(github.issues.filter(({ body }) => body?.includes(heading))).toHaveLength(1);
  expect((await snapshot())?.reports.map(({ undelivered }) => undelivered)).toEqual([[], []]);
});

test('one real change in that same run is reported alone, though the stored reading had no unit', async () => {
  const { commit, run } = storedState('format-1-pending', 'pump');
  commit('Give up sooner', {
    'src/limits.go':
      'package pump\n\nimport "time"\n\nconst Wait = 30 * time.Second\n\nconst MaxBody = 4 << 20\n\nconst Strokes = 3\n',
  });
  expect(changes(await run())).toEqual([
    'verdict wait main: holds > contradicted',
    'value wait main: 30 minutes > 30 seconds',
  ]);
});
