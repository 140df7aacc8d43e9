import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';

// The library is plain compiler output. The command is bundled on top of it, because finding and loading some 400
// small modules takes Node longer than a whole quiet check.

/** What most commands load. The other dependencies are native or seldom needed, and stay in node_modules. */
const BUNDLED = [
  'cheerio',
  'commander',
  'domhandler',
  'encoding-sniffer',
  'htmlparser2',
  'p-limit',
  'picomatch',
  'proper-lockfile',
  'semver',
  'simple-git',
  'yaml',
  'zod',
];

const { version, dependencies, bin } = JSON.parse(readFileSync('package.json', 'utf8'));

rmSync('dist', { recursive: true, force: true });
execFileSync(process.execPath, ['node_modules/typescript/bin/tsc'], { stdio: 'inherit' });

const digest = createHash('sha256').update(JSON.stringify(dependencies));
for (const name of readdirSync('src', { recursive: true }).sort()) {
  if (name.endsWith('.ts')) digest.update(readFileSync(join('src', name)));
}
writeFileSync('dist/build.json', JSON.stringify({ version, id: digest.digest('hex').slice(0, 16) }));

const { metafile } = await build({
  metafile: true,
  entryPoints: ['src/cli/main.ts'],
  outdir: 'dist/cli',
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  minifyWhitespace: true,
  minifySyntax: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  external: Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)),
  // The CommonJS packages among them ask for Node's own modules with require.
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
  logLevel: 'warning',
});
chmodSync(bin.stilltrue, 0o755);

const packages = new Set(
  Object.keys(metafile.inputs).flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
);
const notices = [...packages].sort().flatMap((folder) =>
  readdirSync(folder)
    .filter((name) => /^licen[cs]e/i.test(name))
    .map((name) => `${folder.replace(/^.*node_modules\//, '')}\n\n${readFileSync(join(folder, name), 'utf8')}`),
);
writeFileSync('dist/cli/BUNDLED-LICENSES.txt', notices.join('\n\n----\n\n'));
