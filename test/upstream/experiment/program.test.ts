import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { sha256 } from '../../../src/base/digest.js';
import { BRANCH, COUNT, Lab } from '../../support/experiment.js';
import { tempFolder, writeFiles } from '../../support/folder.js';
import { archive, npmRegistry } from '../../support/registry.js';
import { serve } from '../../support/server.js';

const SAID = { match: 'said (\\S+)' };

describe('a release asset', () => {
  const tool = (word: string) => ({ path: 'tool-1.0.0/bin/tool', text: `#!/bin/sh\necho said ${word}` });

  async function release(content, name = 'tool_1.0.0.tar.gz') {
    const assets = {};
    const publish = (bytes) => Object.assign(assets, { [name]: bytes, SUMS: `${sha256(bytes)}  ${name}\n` });
    publish(content);
    const { url, requests } = await serve((request, response) => {
      const [, asked] = request.url.split('/acme/widget/releases/download/v1.0.0/');
      if (asked) return response.writeHead(302, { location: `/${asked}` }).end();
      const bytes = assets[request.url.slice(1)];
      return response.writeHead(bytes ? 200 : 404).end(bytes);
    });
    const program = { asset: name.replace('1.0.0', '{semver}'), checksums: 'SUMS' };
    const lab = new Lab({ program, command: ['tool'] });
    const read = (options = {}) => lab.read(SAID, { env: { GITHUB_SERVER_URL: url }, ...options });
    return { assets, publish, requests, read };
  }

  test('runs once, and again when it is replaced', async () => {
    const first = archive(tool('one'));
    const { read, publish, requests } = await release(first);
    const stored = await read();
    expect(stored).toMatchObject({ value: 'one', observation: { digest: `sha256:${sha256(first)}` } });
    requests.length = 0;
    expect(await read({ stored })).toBe(stored);
    expect(requests.filter(({ url }) => !url.endsWith('/SUMS'))).toEqual([]);
    publish(archive(tool('two')));
    expect(await read({ stored })).toMatchObject({ value: 'two' });
  });

  test('may be the bare program', async () => {
    expect(await (await release(tool('bare').text, 'tool')).read()).toMatchObject({ value: 'bare' });
  });

  test.each(['SUM *./NAME\r\n', 'SHA256 (NAME) = SUM', 'SUM\n'])('may be listed as %j', async (form) => {
    const content = archive(tool('one'));
    const { read, assets } = await release(content);
    assets.SUMS = form.replace('SUM', sha256(content).toUpperCase()).replace('NAME', 'tool_1.0.0.tar.gz');
    expect(await read()).toMatchObject({ value: 'one' });
  });

  test.each([
    [`${sha256('other')}  tool_1.0.0.tar.gz`, 'its checksum does not match'],
    [`${sha256('other')}  my-tool_1.0.0.tar.gz`, 'does not give one SHA-256 checksum'],
    [undefined, 'SUMS answered 404'],
  ])('is not started with the checksums %s', async (sums, cause) => {
    const mark = `${tempFolder()}/ran`;
    const { read, assets } = await release(archive(tool(`one >${mark}`)));
    assets.SUMS = sums;
    expect((await read()).message).toContain(cause);
    expect(existsSync(mark)).toBe(false);
  });

  test.each([
    ['a parent path', () => [{ path: '../../outside/x' }]],
    ['an absolute path', (outside) => [{ path: `${outside}/x` }]],
    ['a symbolic link', (outside) => [{ path: 'a', type: 'SymbolicLink', linkpath: outside }, { path: 'a/x' }]],
    ['a hard link', () => [{ path: 'a', type: 'Link', linkpath: '../x' }]],
  ])('is refused when %s leads outside its folder', async (_, entries) => {
    const outside = tempFolder();
    const { read } = await release(archive(tool('one'), ...entries(outside)));
    expect((await read()).message).toContain('leads outside its folder');
    expect(existsSync(`${outside}/x`)).toBe(false);
  });

  test.each([Buffer.from('<html>'), archive(tool('one')).subarray(0, 60)])('is refused if damaged', async (bytes) => {
    expect((await (await release(bytes)).read()).message).toContain('was refused');
  });

  test('is not downloaded offline, but runs from the cache', async () => {
    const { read, requests } = await release(archive(tool('one')));
    expect(await read({ offline: true })).toMatchObject({ skipped: true });
    expect(requests).toEqual([]);
    const stored = await read();
    requests.length = 0;
    expect(await read({ offline: true, stored })).toBe(stored);
    expect(await read({ offline: true })).toMatchObject({ value: 'one' });
    expect(requests).toEqual([]);
  });

  test.each([true, false])('does not exist for the branch (run: %s)', async (run) => {
    const { read } = await release(archive(tool('one')));
    expect(await read({ version: BRANCH, run })).toMatchObject({ found: false, unobserved: true });
  });
});

describe('an npm package', () => {
  async function registry() {
    const mark = `${tempFolder()}/installed`;
    const manifest = { name: 'widget', version: '1.0.0', scripts: { postinstall: `touch ${mark}` } };
    const registered = await npmRegistry(manifest, 'module.exports = "one";');
    const lab = new Lab(
      { program: { npm: 'widget@{version}' }, command: ['node', 'client.mjs'] },
      { 'client.mjs': "import word from 'widget'; console.log('said', word);" },
    );
    return { lab, mark, ...registered };
  }

  test.each(['v1.0.0', '@acme/widget@1.0.0'])('of the tag %s is installed without its scripts', async (name) => {
    const { lab, env, mark, digest } = await registry();
    const seen = await lab.read(SAID, { env, version: { name, roles: ['release'], commit: 'a' } });
    expect(seen).toMatchObject({ value: 'one', observation: { digest } });
    expect(existsSync(mark)).toBe(false);
  });

  test('is not asked for offline or on a quiet run, and its script is part of the experiment', async () => {
    const { lab, env, requests } = await registry();
    expect(await lab.read(SAID, { env, offline: true })).toMatchObject({ skipped: true });
    expect(requests).toEqual([]);
    const stored = await lab.read(SAID, { env });
    requests.length = 0;
    expect(await lab.read(SAID, { env, stored })).toBe(stored);
    expect(requests).toEqual([]);
    writeFiles(lab.folder, { 'client.mjs': '// Edited.' });
    expect(await lab.read(SAID, { env, stored, run: false })).toMatchObject({ skipped: true });
  });

  test('that is not published is unknown', async () => {
    const { lab, env } = await registry();
    const seen = await lab.read(COUNT, { env, version: { name: 'v2.0.0', roles: ['latest'], commit: 'a' } });
    expect(seen.message).toContain('npm could not install widget@2.0.0 (ETARGET)');
  });
});
