import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';

const sources = readdirSync('src', { recursive: true, encoding: 'utf8' })
  .filter((path) => path.endsWith('.ts'))
  .map((path) => ({ path, text: readFileSync(`src/${path}`, 'utf8') }));

const imports = sources.flatMap(({ path, text }) =>
  [...text.matchAll(/(?:from |import\()'(\.[^']+)\.js'/g)].map(([, target = '']) => ({
    path,
    target: `${posix.join(posix.dirname(path), target)}.ts`,
  })),
);

const folderOf = (path: string) => path.split('/')[0] ?? '';

test('imports point down the table in docs/architecture.md', () => {
  const table = readFileSync('docs/architecture.md', 'utf8').split('## Layout')[1]?.split('\n## ')[0] ?? '';
  const rows = [...table.matchAll(/^\| (`[^|]+)\|/gm)].map(([, cell = '']) => cell.match(/[\w.]+/g) ?? []);
  const level = (path: string) => rows.findIndex((row) => row.some((name) => name === folderOf(path)));
  expect(sources.map(({ path }) => path).filter((path) => level(path) < 0)).toEqual([]);
  expect(
    imports.filter(({ path, target }) => folderOf(target) !== folderOf(path) && level(target) <= level(path)),
  ).toEqual([]);
});

test('no folders that lie side by side import each other in a circle', () => {
  const uses = new Map<string, Set<string>>();
  for (const { path, target } of imports) {
    const [from, to] = [path, target].map((file) => file.split('/').slice(0, -1));
    const depth = from.findIndex((name, index) => name !== to[index]) + 1;
    if (depth === 0 || depth > to.length) continue;
    const [user, used] = [from, to].map((folders) => folders.slice(0, depth).join('/'));
    uses.set(user, (uses.get(user) ?? new Set()).add(used));
  }
  const circlesFrom = (way: string[]): string[] =>
    [...(uses.get(way.at(-1)) ?? [])].flatMap((next) => {
      if (next === way[0]) return [...way, next].join(' > ');
      return way.includes(next) ? [] : circlesFrom([...way, next]);
    });
  // The table has already put the top folders in order.
  const inner = [...uses.keys()].filter((folder) => folder.includes('/'));
  expect(inner).toContain('upstream/docs');
  expect(inner.flatMap((folder) => circlesFrom([folder]))).toEqual([]);
});

test('formats read nothing but the text that they are given', () => {
  const touching = sources.filter(
    ({ path, text }) => folderOf(path) === 'formats' && /'node:(fs|https?|child_process)/.test(text),
  );
  expect(touching.map(({ path }) => path)).toEqual([]);
});

test('the worker lists every task', () => {
  const tasks = sources.flatMap(({ text }) => text.match(/\w+(?= = treeTask\(|: Task<.*> = \{)/g) ?? []);
  const listed = readFileSync('src/worker.ts', 'utf8').match(/(?<=\.js'\)\)\.)\w+/g);
  expect(listed?.sort()).toEqual(tasks.sort());
});

/** Names of projects that are also plain words, or libraries, tools and formats that a rule may describe. */
const ALSO_ELSE = [
  'composer',
  'curl',
  'ftl',
  'helm-charts',
  'jest',
  'jj',
  'minio',
  'nginx',
  'outline',
  'pipenv',
  'poetry',
  'pydantic',
  'query',
  'server',
  'unbound',
  'uv',
  'v2',
  'vite',
];

test('the source knows none of the projects that it is measured on by name', () => {
  const named = ['corpus/cases', 'watches'].flatMap((folder) =>
    readdirSync(folder).flatMap((file) => [
      ...readFileSync(`${folder}/${file}`, 'utf8').matchAll(/\brepo"?: ?"?[\w.-]+\/([\w.-]+)/g),
    ]),
  );
  const names = [...new Set(named.map(([, name]) => name.toLowerCase()))].filter((name) => !ALSO_ELSE.includes(name));
  expect(names).toEqual(expect.arrayContaining(['zeroclaw', 'traefik']));
  const pattern = new RegExp(`(?<![a-z])(${names.join('|').replaceAll('.', '\\.')})(?![a-z])`, 'gi');
  expect(sources.flatMap(({ path, text }) => (text.match(pattern) ?? []).map((name) => `${path}: ${name}`))).toEqual(
    [],
  );
});
