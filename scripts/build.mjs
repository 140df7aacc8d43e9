import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'rolldown';
import { parseSync, Visitor } from 'rolldown/utils';

// The library, the command, the Action and the worker are bundled, because finding and loading some 400 small modules
// takes Node longer than a whole quiet check. A package that most commands load is a development dependency, and ships
// only in the bundles. The `dependencies` are large or seldom needed, and ship only in node_modules. Of the compiler's
// own output, only the types are published.

const MICROSOFT = 'node_modules/@vscode/tree-sitter-wasm';
const KOTLIN = 'node_modules/@tree-sitter-grammars/tree-sitter-kotlin';
/** The packages that have the grammars hold ten times as much, so only these files are shipped. */
const GRAMMARS = {
  ...Object.fromEntries(
    'bash cpp c-sharp go java javascript php python ruby rust tsx typescript'
      .split(' ')
      .map((name) => [name.replace('-', ''), `${MICROSOFT}/wasm/tree-sitter-${name}.wasm`]),
  ),
  kotlin: `${KOTLIN}/tree-sitter-kotlin.wasm`,
};

const { version, dependencies, devDependencies, bin } = JSON.parse(readFileSync('package.json', 'utf8'));

rmSync('dist', { recursive: true, force: true });
execFileSync(process.execPath, ['node_modules/typescript/bin/tsc'], { stdio: 'inherit' });

const digest = createHash('sha256').update(JSON.stringify([dependencies, devDependencies]));
for (const [name, file] of Object.entries(GRAMMARS)) {
  cpSync(file, `dist/grammars/${name}.wasm`);
  digest.update(readFileSync(file));
}
for (const name of readdirSync('src', { recursive: true }).sort()) {
  if (name.endsWith('.ts')) digest.update(readFileSync(join('src', name)));
}
writeFileSync('dist/build.json', JSON.stringify({ version, id: digest.digest('hex').slice(0, 16) }));

// Most commands load these two, so they are bundled too. The library's types are made from the installed zod.
const external = Object.keys(dependencies).filter((name) => !['zod', 'simple-git'].includes(name));
/** An import of one of Node's own modules loads all that it exports, such as Web Crypto. `require` waits for a use. */
const requireBuiltins = {
  name: 'require-builtins',
  resolveId: (id, _importer, { kind }) =>
    /^node:(?!module)/.test(id) && kind !== 'require-call' ? `\0${id}.cjs` : null,
  load: (id) => (id.startsWith('\0node:') ? `module.exports = require('${id.slice(1, -4)}');` : null),
};
/**
 * Node 20 makes `{ ...a, b }` by cloning `a`, and then gives each clone a hidden class of its own, which costs the
 * readers of code a sixth of their time and memory. An object that starts with anything else is built the usual way.
 */
const plainSpreads = {
  name: 'plain-spreads',
  transform: {
    filter: { id: /^(?!.*node_modules).*\.ts$/, code: /\{\s*\.\.\./ },
    handler(code, id) {
      const cuts = [];
      const ObjectExpression = ({ properties: [first, second] }) =>
        second && first.type === 'SpreadElement' && cuts.push(first.start);
      new Visitor({ ObjectExpression }).visit(parseSync(id, code).program);
      return [0, ...cuts].map((cut, index) => code.slice(cut, cuts[index])).join('__proto__: Object.prototype, ');
    },
  },
};
const bundle = (input, output) =>
  build({
    input,
    platform: 'node',
    plugins: [requireBuiltins, plainSpreads],
    external: (id) => external.some((name) => id === name || id.startsWith(`${name}/`)),
    // It would warn of each lazy import that the group below makes eager.
    checks: { ineffectiveDynamicImport: false },
    // Names stay, so that a stack trace can be read.
    output: { ...output, minify: { mangle: false } },
  });

await bundle('src/worker.ts', { dir: 'dist', chunkFileNames: 'chunks/worker-[name]-[hash].js' });
const entries = { index: 'src/index.ts', 'cli/main': 'src/cli/main.ts', 'action/main': 'src/action/main.ts' };
const { output } = await bundle(entries, {
  dir: 'dist',
  chunkFileNames: 'chunks/[name]-[hash].js',
  // A quiet check, with all that it imports at once, is one file.
  codeSplitting: {
    groups: [{ name: 'check', test: /src[\\/](cli[\\/]program|check[\\/](side-by-side|published))\.ts$/ }],
  },
});
chmodSync(bin.stilltrue, 0o755);

const packages = new Set(
  output
    .flatMap(({ moduleIds = [] }) => moduleIds)
    .flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
);
const notices = [...packages, MICROSOFT, KOTLIN].sort().flatMap((folder) =>
  readdirSync(folder)
    .filter((name) => /^licen[cs]e/i.test(name))
    .map((name) => `${folder.replace(/^.*node_modules\//, '')}\n\n${readFileSync(join(folder, name), 'utf8')}`),
);
writeFileSync('dist/BUNDLED-LICENSES.txt', notices.join('\n\n----\n\n'));
