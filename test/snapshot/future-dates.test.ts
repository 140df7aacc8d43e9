import { expect, test } from 'vitest';
import { retriesStory } from '../support/retries.js';

const YEAR = 365 * 24;

test('after one run with the clock a year ahead, the snapshot is renewed and an outage is reported in time', async () => {
  const { project } = retriesStory({ branch: 'gone' });
  project.wait(YEAR);
  await project.check();
  project.wait(-YEAR);
  expect((await project.check()).changes).toEqual([]);
  expect(JSON.stringify(project.snapshot())).not.toContain('2027-');
  project.wait(8 * 24);
  expect((await project.check()).changes).toContainEqual(expect.objectContaining({ kind: 'unreadable' }));
  expect(project.snapshot().checked).toBe(project.now.toISOString());
});
