import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { verdicts } from '../support/project.js';
import { auditStory, reference } from './story.js';

const WRONG = {
  ...reference('5', 'Keeps jobs. Default: `false`.'),
  'docs/a.md': `# A

## Tips

\`max_retries\` defaults to 3. A stream may idle for \`IDLE_SECS\` (60) seconds. \`timeout_ms\` defaults to 30000.

It logs \`upload streaming failed, falling back to a plain request\`.
`,
};

test('the terminal hides suspected and dismissed findings, and --fail-on gates on the proven', async () => {
  const { project, run } = auditStory(WRONG);
  const plain = await project.run(['audit']);
  expect(plain.status).toBe(0);
  expect(plain.stdout).toContain('5 proven findings, 1 suspected');
  expect(plain.stdout).not.toContain('default of timeout_ms');
  expect(await project.run(['audit', '--suspected', '--fail-on', 'contradicted'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('default of timeout_ms'),
  });

  const proven = (await run()).findings.filter(({ confidence }) => confidence === 'proven');
  project.editWatch({ dismiss: Object.fromEntries(proven.map(({ id }) => [id, 'known'])) });
  const dismissed = await project.run(['audit', 'v1.0.0', '--json', '--fail-on', 'contradicted']);
  expect(dismissed.status).toBe(0);
  expect(JSON.parse(dismissed.stdout)).toMatchObject({
    findings: [{ confidence: 'suspected' }],
    dismissed: { length: 5 },
  });
});

test('a finding pasted as a claim is contradicted', async () => {
  const { project, run } = auditStory(WRONG);
  const ids = (await run()).findings.filter(({ confidence }) => confidence === 'proven').map(({ id }) => id);
  let yaml = 'claims:\n';
  for (const id of ids) yaml += (await project.run(['audit', '--claim', id])).stdout;
  project.editWatch(parse(yaml));
  const result = await project.check();
  expect(ids.map((id) => verdicts(result, id)['v1.0.0'])).toEqual(Array(5).fill('contradicted'));
  expect(await project.run(['audit', '--claim', 'nothing'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no finding'),
  });
});

test('SARIF puts each proven finding on its line of the repository', async () => {
  const { runs, version } = JSON.parse((await auditStory(WRONG).project.run(['audit', '--format', 'sarif'])).stdout);
  expect(version).toBe('2.1.0');
  expect(runs[0].results).toHaveLength(5);
  expect(runs[0].results[0]).toMatchObject({
    ruleId: 'reference-default',
    locations: [{ physicalLocation: { artifactLocation: { uri: 'docs/reference.md' }, region: { startLine: 7 } } }],
  });
});
