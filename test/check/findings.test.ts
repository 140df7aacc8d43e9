import { expect, test } from 'vitest';
import { auditStory, config, reference } from '../audit/story.js';
import { tempFolder, writeFiles } from '../support/folder.js';
import type { TestProject } from '../support/project.js';

const findings = async (project: TestProject) =>
  (await project.check()).changes
    .filter(({ kind }) => kind === 'finding')
    .map(({ version, after }) => `${version} ${after ? 'new' : 'gone'}`);

test('check reports a proven finding when it appears, is released and goes away, and an outage is none of these', async () => {
  const { upstream, project } = auditStory({}, { audit: true });
  await project.check();
  upstream.commit(config(3));
  expect(await findings(project)).toEqual(['main new']);
  expect(project.files()[project.reports()[1] ?? '']).toContain('fn default_retries() -> u32 { 3 }');
  expect(project.files()['reports/widget/README.md']).toContain(
    'The reference gives 2 as the default of net.max_retries',
  );
  upstream.tag('v1.1.0');
  expect(await findings(project)).toEqual(['v1.1.0 new']);
  upstream.commit({ 'src/config.rs': null });
  expect(await findings(project)).toEqual([]);
  upstream.commit({ ...config(3), ...reference('3') });
  expect(await findings(project)).toEqual(['main gone']);
});

test('turning the audit on, dismissing and taking that back are no changes, and a dismissal ends with its evidence', async () => {
  const { upstream, project, run } = auditStory(reference('5'));
  await project.check();
  const id = (await run()).findings[0]?.id ?? '';
  for (const keys of [
    { audit: true },
    { dismiss: { [id]: 'known' } },
    { dismiss: {} },
    { dismiss: { [id]: 'known' } },
  ]) {
    project.editWatch(keys);
    expect(await findings(project)).toEqual([]);
  }
  upstream.commit(config(3));
  expect(await findings(project)).toEqual(['main new']);
});

test('a finding on the branch waits an hour for the published site', async () => {
  const page = reference()['docs/reference.md'];
  const site = tempFolder();
  writeFiles(site, { 'main/reference.md': page, 'v1.0.0/reference.md': page });
  const { upstream, project } = auditStory({}, { audit: true, docs: { from: `${site}/{version}` } });
  await project.check();
  upstream.commit(config(3), 'Retry more', project.now);
  expect(await findings(project)).toEqual([]);
  project.wait(1.1);
  expect(await findings(project)).toEqual(['main new']);
});

test('neither a broken source nor a renamed page makes a finding', async () => {
  const right = '# Tips\n\n`net.max_retries` defaults to 2. See `src/old.rs`.\n';
  const { upstream, project } = auditStory({ ...reference('5'), 'docs/a.md': right }, { audit: true });
  await project.check();
  upstream.commit({ 'src/config.rs': null });
  expect(await findings(project)).toEqual([]);
  upstream.commit({ ...config(), 'docs/a.md': null, 'docs/b.md': right });
  expect(await findings(project)).toEqual([]);
});

test('a finding is not gone when only its proof is', async () => {
  const flags = (...names: string[]) => ({
    'cli.py': `import argparse\np = argparse.ArgumentParser()\n${names.map((name) => `p.add_argument("${name}")\n`).join('')}`,
  });
  const page = (name: string) => ({ 'docs/a.md': `# A\n\nPass \`${name}\` to limit them.\n` });
  const { upstream, project } = auditStory(
    { ...flags('--allowed-hosts'), ...page('--alowed-hosts') },
    { audit: true, settings: 'auto' },
  );
  await project.check();
  upstream.commit(flags('--peers'));
  expect(await findings(project)).toEqual([]);
  upstream.commit(page('--peers'));
  expect(await findings(project)).toEqual(['main gone']);
});
