import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { UsageError } from '../../../src/base/errors.js';
import { runGit } from '../../../src/upstream/git/run-git.js';
import { tempFolder } from '../../support/folder.js';
import { TestUpstream } from '../../support/upstream.js';

const upstream = new TestUpstream({ 'a.txt': 'a' });
const subjectIn = async (folder: string) => String((await runGit(folder, ['log', '--format=%s'])).output);
const globalSettings = (text: string) => vi.stubEnv('GIT_CONFIG_GLOBAL', join(tempFolder({ config: text }), 'config'));

afterEach(() => void vi.unstubAllEnvs());

test('a bare repository is read under safe.bareRepository=explicit', async () => {
  const bare = tempFolder();
  upstream.git('clone', '--bare', '.', bare);
  globalSettings('[safe]\nbareRepository = explicit\n');
  expect(await subjectIn(bare)).toBe('Start\n');
});

test("the user's safe.directory reaches git from a file and from the environment", async () => {
  globalSettings('[safe]\ndirectory = /from/file\n');
  const variables = { COUNT: '1', KEY_0: 'safe.directory', VALUE_0: '/from/env' };
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(`GIT_CONFIG_${name}`, value);
  const { output } = await runGit(upstream.folder, ['config', '--get-all', 'safe.directory']);
  expect(String(output)).toContain('/from/file\n/from/env\n');
});

test('a git that is too old or missing is named, with the version that is needed', async () => {
  const folder = tempFolder({ git: '#!/bin/sh\necho git version 2.30.9\n' });
  chmodSync(join(folder, 'git'), 0o755);
  vi.stubEnv('PATH', folder);
  await expect(subjectIn(upstream.folder)).rejects.toEqual(
    new UsageError('stilltrue needs git 2.31 or later, and this is git 2.30.9; install a newer one'),
  );
  vi.stubEnv('PATH', tempFolder());
  await expect(subjectIn(upstream.folder)).rejects.toThrow('git was not found; stilltrue needs git 2.31');
});
