import { expect, test } from 'vitest';
import { toSarif } from '../../src/audit/sarif.js';
import { auditStory } from './story.js';

test('SARIF from a docs site, with a page that could not be read, is still what code scanning takes', async () => {
  const { project, run } = auditStory({ 'docs/a.md': '# A\n\n`max_retries` defaults to 3.\n' });
  const found = await run();
  const findings = found.findings.map((finding) => ({
    ...finding,
    page: 'guide/',
    docs: { ...finding.docs, url: 'https://docs.example/guide/' },
  }));
  const result = { ...found, findings, problems: [{ source: 'docs', message: 'b.html answered 500' }] };
  const subject = { ...(await project.watch()), docs: { from: 'https://docs.example/' } };
  expect(toSarif([{ subject, result }]).runs).toMatchObject([
    {
      invocations: [{ executionSuccessful: true, toolExecutionNotifications: [{ level: 'warning' }] }],
      results: [{ locations: [{ physicalLocation: { artifactLocation: { uri: 'guide/index.html' } } }] }],
    },
  ]);
});
