import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';

const sources = readdirSync('src', { recursive: true, encoding: 'utf8' })
  .filter((path) => path.endsWith('.ts'))
  .map((path) => ({ path, text: readFileSync(`src/${path}`, 'utf8') }));

const folderOf = (path: string) => path.replace(/\.js$/, '.ts').split('/')[0] ?? '';

test('imports point down the table in docs/architecture.md', () => {
  const table = readFileSync('docs/architecture.md', 'utf8').split('## Layout')[1]?.split('\n## ')[0] ?? '';
  const rows = [...table.matchAll(/^\| (`[^|]+)\|/gm)].map(([, cell = '']) => cell.match(/[\w.]+/g) ?? []);
  const level = (folder: string) => rows.findIndex((row) => row.some((name) => name === folder));
  expect(sources.map(({ path }) => folderOf(path)).filter((folder) => level(folder) < 0)).toEqual([]);

  const upward = sources.flatMap(({ path, text }) =>
    [...text.matchAll(/(?:from |import\()'(\.[^']+)'/g)]
      .map(([, target = '']) => posix.join(posix.dirname(path), target))
      .filter((target) => folderOf(target) !== folderOf(path) && level(folderOf(target)) <= level(folderOf(path)))
      .map((target) => `${path} imports ${target}`),
  );
  expect(upward).toEqual([]);
});

test('the source knows no subject by name', () => {
  expect(sources.filter(({ text }) => /zeroclaw/i.test(text)).map(({ path }) => path)).toEqual([]);
});
