import { expect, test } from 'vitest';
import * as stilltrue from '../src/index.js';
import * as saved from './fixtures/released/saved.js';

test('a check that the first release saved is shown with its changes', () => {
  expect(stilltrue.renderCheck(saved.checked)).toContain('  - strokes reads 4 at main; before: 3');
});

test.each([stilltrue.renderUpgrade, stilltrue.upgradeMarkdown])('a saved upgrade claims no coverage %#', (render) => {
  expect(render(saved.upgraded)).toContain('2 changes affect your config.');
  expect(render(saved.upgraded)).not.toMatch(/Compared|release notes|undefined/i);
  expect(render({ ...saved.upgraded, settings: [] })).toContain('No change affects your config.');
  expect(render({ ...saved.upgraded, compared: [] })).toContain('Nothing was compared.');
});

test('a saved audit is shown with its findings, and claims no coverage', () => {
  const [{ summary }] = saved.audited.findings;
  const text = stilltrue.renderAudit(saved.audited, true);
  expect(text).toContain(summary);
  expect(text).not.toContain('compared');
  const subject = stilltrue.subjectFromFlags({ repo: 'example/pump', docs: 'git:{version}:docs' });
  expect(JSON.stringify(stilltrue.toSarif([{ subject, result: saved.audited }], true))).toContain('docs/usage.md');
});

test('the other saved results are shown too', () => {
  expect(stilltrue.renderShipped(saved.shipped)).toContain('released in v1.1.0');
  expect(stilltrue.renderWhen(saved.traced)).toContain('3 → 4');
  expect(stilltrue.renderGuide(saved.guided)).toContain('in 1 guide');
});
