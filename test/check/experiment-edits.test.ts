import { expect, test } from 'vitest';
import { writeFiles } from '../support/folder.js';
import { TestProject, verdicts } from '../support/project.js';
import { TestUpstream } from '../support/upstream.js';

test("editing a plain command's script is no upstream change", async () => {
  const project = new TestProject(new TestUpstream({ a: '' }).tag('v1.0.0'), {
    experiments: { trial: { command: ['sh', 'trial.sh'] } },
    claims: { model: { value: 'm1', evidence: [{ run: 'trial', match: 'model (\\w+)' }] } },
  });
  writeFiles(project.folder, { 'watches/trial.sh': 'echo model m1' });
  expect(verdicts(await project.check({ run: true }))).toEqual({ 'v1.0.0': 'holds', main: 'holds' });

  writeFiles(project.folder, { 'watches/trial.sh': 'echo model m22' });
  expect(verdicts(await project.check({ dryRun: true }))).toEqual({ 'v1.0.0': 'unknown', main: 'unknown' });
  const result = await project.check({ run: true });
  expect([verdicts(result), result.changes]).toEqual([{ 'v1.0.0': 'fails', main: 'fails' }, []]);
});
