import { expect, test } from 'vitest';
import { changes, TestProject, verdicts } from '../../support/project.js';
import { TestUpstream } from '../../support/upstream.js';

const flags = (wait: string) => `package main
import "flag"
import "time"
func main() {
  wait = flag.Duration("wait", ${wait}, "")
  flag.Int("workers", count(), "")
}`;

test("a claim about a default needs only the setting's name, wherever it is declared", async () => {
  const upstream = new TestUpstream({ 'main.go': flags('60 * time.Second') }).tag('v1.0.0');
  const claim = (setting: string) => ({ value: '1m', evidence: [{ setting }] });
  const claims = { wait: claim('--wait'), workers: claim('--workers'), slip: claim('--wiat') };
  const project = new TestProject(upstream, { claims });

  const first = await project.check();
  expect(Object.keys(claims).map((id) => verdicts(first, id).main)).toEqual(['holds', 'unknown', 'absent']);
  expect(JSON.stringify(first.claims[2])).toContain('the nearest is --wait');

  upstream.commit({ 'main.go': null, 'cmd/main.go': flags('30 * time.Second') });
  expect(changes(await project.check())).toContain('verdict wait main: holds > fails');
});
