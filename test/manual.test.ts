import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { slugOf } from '../src/formats/markup/page.js';
import { loadWatch } from '../src/watch/load.js';
import { CLI } from './support/cli.js';
import { FakeIssues } from './support/fake-issues.js';
import { tempFolder, writeFiles } from './support/folder.js';
import { TestUpstream } from './support/upstream.js';

const PAGES = [
  'README.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const read = (page: string) => readFileSync(page, 'utf8');
const examples = (language: string) =>
  PAGES.flatMap((page) =>
    [...read(page).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'))].map(
      ([, text = '']) => [page, text] as const,
    ),
  );

/** A folder in which the manual's commands have something to work on: every repository that they name is one local one. */
function reader() {
  const upstream = new TestUpstream({
    'docs/downloads.md': '# Downloads\n\n## Settings\n\n| Key | Default |\n|---|---|\n| `retries` | `2` |\n',
    'src/download.ts': 'export const DEFAULT_RETRIES = 2;\n',
  });
  for (const tag of ['v0.8.3', 'v0.8.4', 'v1.0.0', 'v5.4.11', 'v5.4.12']) {
    upstream.commit({ 'notes.txt': tag }, `Prepare ${tag} (#${tag === 'v1.0.0' ? 14 : 9})`);
    upstream.tag(tag);
  }
  const world = tempFolder();
  for (const path of ['acme/widget.git', 'OWNER/NAME.git', 'vitejs/vite.git', 'zeroclaw']) {
    mkdirSync(dirname(join(world, path)), { recursive: true });
    symlinkSync(upstream.folder, join(world, path));
  }
  const folder = join(world, 'work');
  cpSync(upstream.folder, folder, { recursive: true });
  const watch = parse(examples('yaml').find(([page]) => page === 'docs/watch.md')?.[1] ?? '');
  writeFiles(folder, {
    'watches/widget.yml': stringify({
      ...watch,
      docs: { from: 'git:{version}:docs' },
      issues: 'none',
      settings: { page: 'downloads.md' },
    }),
    'config.toml': 'retries = 5\n',
    'notes.md': 'The fix is in #14.\n',
  });
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(resolve('.'), join(folder, 'node_modules/stilltrue'));
  return { folder, env: { GITHUB_SERVER_URL: pathToFileURL(world).href, XDG_CACHE_HOME: tempFolder() } };
}

/** Starts a program, and gives its exit status and output. One that says that it listens is then told to stop. */
async function run(command: string[], cwd: string, env: object) {
  const child = spawn(command[0] ?? '', command.slice(1), { cwd, env: { ...process.env, ...env } });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk) => {
      output += chunk;
      if (String(chunk).includes('Listening on')) child.kill('SIGTERM');
    });
  }
  const [status] = await once(child, 'close');
  return { status, output };
}

describe('the commands in the manual run', () => {
  const blocks = examples('sh').filter(([, text]) => /^(\S+=\S+ )?stilltrue /m.test(text));
  test.each(blocks)('%s: %s', async (_page, block) => {
    const { folder, env } = reader();
    const github = await FakeIssues.start();
    cpSync('examples', join(folder, 'examples'), { recursive: true });
    if (block.includes('stilltrue init')) writeFiles(folder, { watches: null });
    if (block.includes('stilltrue site')) await run([process.execPath, CLI, 'check'], folder, env);
    // An experiment's program would come from outside, so offline its readings are unknown.
    const isExperiment = block.includes('--run');
    const needsOutside = isExperiment || /--offline|stilltrue init/.test(block);
    for (const line of block.trim().split('\n')) {
      const typed = line
        .replace(
          /^(GITHUB_TOKEN=… )?stilltrue/,
          `exec "${process.execPath}" "${CLI}"${isExperiment ? ' --offline' : ''}`,
        )
        .replace('--port 8080', '--port 0')
        .replace(' /tmp/', ' ./');
      const { status, output } = await run(['sh', '-c', typed], folder, {
        ...(line.includes('--publish') && github.env),
        ...env,
      });
      expect(output.trim()).not.toBe('');
      expect(needsOutside ? [0, 3] : [0], `${line}\n${output}`).toContain(status);
    }
  });
});

test.each(examples('js'))('the library example in %s runs', async (_page, code) => {
  const { folder, env } = reader();
  writeFiles(folder, { 'example.mjs': code });
  expect(await run([process.execPath, 'example.mjs'], folder, env)).toMatchObject({
    status: 0,
    output: expect.stringContaining('retries-default holds'),
  });
});

test.each(examples('yaml').filter(([, text]) => !/^(jobs|on|env|-|\s)/.test(text)))(
  'a watch in %s loads',
  async (_page, text) => {
    const needed = { repo: 'acme/widget', release: 'v1.0.0', branch: 'main', docs: 'docs' };
    const watch = await loadWatch(join(tempFolder({ 'w.yml': text }), 'w.yml'), needed);
    expect(watch.claims.map(({ id }) => id)).toEqual(Object.keys(parse(text).claims ?? {}));
  },
);

test('every link in the manual leads to a file, and to a heading of it', () => {
  const broken = PAGES.flatMap((page) =>
    [
      ...read(page)
        .replace(/^```.*?^```/gms, '')
        .matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g),
    ]
      .filter(([, file, anchor]) => {
        const target = file ? join(dirname(page), file) : page;
        if (!existsSync(target)) return true;
        return anchor && !(read(target).match(/(?<=^#+ ).*/gm) ?? []).map(slugOf).includes(anchor);
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});
