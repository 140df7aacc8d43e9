import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fileReader } from '../../../src/claims/evidence/file.js';
import { tempFolder } from '../../support/folder.js';
import { TestUpstream } from '../../support/upstream.js';

const FILES = {
  'src/lib.rs': 'mod net;\n',
  'src/net.rs': '// RETIRED was here\n\npub const RETRIES: u32 = 2;\n',
  'a.toml': '[a]\nx = """\nb = 0\n"""\n\nb = 1\n',
  'a.json': '{\n "b": [0],\n "a": {\n  "b": 1 } }',
  'a.yml': 'b: 0\na:\n  b: 1\n',
  'a.ftl': 'b = 0\n\na = 0\n  .b = 1\n',
};
const RETRIES = { file: 'src/net.rs', symbol: ['RETRIES'] };

async function contextOf(origin: TestUpstream, keys = {}, options = {}) {
  const upstream = await origin.open(keys, options);
  await upstream.repository.refs();
  return { upstream, version: origin.main() };
}

function loseBlob(origin: TestUpstream, path: string) {
  const id = origin.git('rev-parse', `HEAD:${path}`);
  rmSync(`${origin.folder}/.git/objects/${id.slice(0, 2)}/${id.slice(2)}`);
}

test('a reading has its value, a quote and a permalink to the line', async () => {
  const context = await contextOf(new TestUpstream(FILES));
  expect(fileReader.label(RETRIES)).toBe('src/net.rs: RETRIES');
  expect(await fileReader.read(RETRIES, context)).toEqual({
    found: true,
    value: '2',
    quote: 'pub const RETRIES: u32 = 2;',
    url: `https://github.com/acme/widget/blob/${context.version.commit}/src/net.rs#L3`,
  });
  for (const place of ['a.toml#L6', 'a.json#L4', 'a.yml#L3', 'a.ftl#L4']) {
    const { url } = await fileReader.read({ file: place.replace(/#.*/, ''), key: 'a.b' }, context);
    expect(url?.split('/').pop()).toBe(place);
  }
});

test('with no way to read, the evidence is that the file exists', async () => {
  const context = await contextOf(new TestUpstream(FILES));
  expect(await fileReader.read({ file: 'src/n*.rs' }, context)).toMatchObject({ found: true, quote: 'src/net.rs' });
  expect(await fileReader.read({ file: 'gone.rs' }, context)).toEqual({
    found: false,
    reason: 'there is no file gone.rs',
  });
});

test('what is missing from the code is said to live on in a comment', async () => {
  const seen = await fileReader.read({ file: 'src', contains: 'RETIRED' }, await contextOf(new TestUpstream(FILES)));
  expect(seen).toMatchObject({ found: false, reason: '"RETIRED" is only in the comments of src' });
});

test('a file that cannot be read makes unknown whatever it could have changed', async () => {
  const origin = new TestUpstream({ ...FILES, 'src/lost.rs': 'const RETRIES: u32 = 3;' });
  loseBlob(origin, 'src/lost.rs');
  const context = await contextOf(origin);
  const lacks = 'the clone lacks the content of src/lost.rs';
  await expect(fileReader.read({ ...RETRIES, file: 'src' }, context)).rejects.toThrow(lacks);
  await expect(fileReader.read({ file: 'src', contains: 'nowhere' }, context)).rejects.toThrow(lacks);
  expect(await fileReader.read({ file: 'src', contains: 'RETRIES' }, context)).toMatchObject({ found: true });
});

test('one fetch of the blobs that it names is enough to read', async () => {
  const origin = new TestUpstream(FILES);
  const context = await contextOf(origin, { git: origin.url });
  await context.upstream.repository.blobs.prefetch((await fileReader.blobs?.(RETRIES, context)) ?? []);
  rmSync(origin.folder, { recursive: true });
  expect(await fileReader.read(RETRIES, context)).toMatchObject({ value: '2' });
});

test('a second run reads no blob, until the file changes', async () => {
  const origin = new TestUpstream(FILES);
  const cache = tempFolder();
  await fileReader.read(RETRIES, await contextOf(origin, {}, { cache }));
  loseBlob(origin, 'src/net.rs');
  const again = await contextOf(origin, {}, { cache });
  expect(await fileReader.blobs?.(RETRIES, again)).toEqual([]);
  expect(await fileReader.read(RETRIES, again)).toMatchObject({ value: '2' });

  origin.commit({ 'src/net.rs': 'const RETRIES: u32 = 5;' });
  expect(await fileReader.read(RETRIES, await contextOf(origin, {}, { cache }))).toMatchObject({ value: '5' });
  origin.commit({ 'src/lib.rs': '#[cfg(test)] mod net;' });
  expect(await fileReader.read(RETRIES, await contextOf(origin, {}, { cache }))).toMatchObject({ found: false });
});
