import { languageOf } from '../formats/code/languages.js';

const anyOf = (...names: string[][]): string => `(${names.flat().join('|')})`;

const TESTS = ['tests?', '__tests__', '__mocks__', 'e2e', 'test-?(data|utils?|suite)', 'fixtures?', 'mocks?', 'fuzz'];
const BROWSER_TESTS = ['playwright', 'cypress', '(e2e|integration|unit)[_-]tests?'];
/** These run once, on a database. */
const MIGRATIONS = ['migrations'];
const BENCHMARKS = ['bench(es|marks?)?'];
const EXAMPLES = ['_?examples?', 'samples?', 'demos?', 'contrib', 'docs?', 'documentation', 'website'];
const VENDORED = ['_?vendor(ed)?', 'node_modules', 'third[_-]?party', 'site-packages'];
/** Deeper in the tree, these names are as often packages of the program itself. */
const BUILD_TOOLS = ['hack', 'scripts?', 'tools?', 'tooling', 'xtask', 'build', 'ci', 'magefiles', 'deps', 'misc'];
const TOP_TESTS = ['integration([-_]?tests?)?', 'testing', 'acceptance'];

const FOLDERS = new RegExp(
  `(^|/)(\\.[^/]+|${anyOf(TESTS, BROWSER_TESTS, BENCHMARKS, EXAMPLES, VENDORED, MIGRATIONS)})/|^${anyOf(BUILD_TOOLS, TOP_TESTS)}/`,
  'i',
);
const BUILD_SCRIPTS =
  /(^|\/)(build\.rs|(setup|noxfile|fabfile)\.py|(package-scripts|Makefile|\.[\w.-]+)\.[cm]?js|magefile\.go|(gulp|Grunt)file\.\w+)$/;
const BUILD_CONFIGS =
  /(^|\/)(vite|vitest|jest|webpack|rollup|babel|eslint|playwright|tailwind|postcss|karma)\.conf(ig)?\.\w+$/;
/** What a bundler wrote, or only a browser runs. In other languages, these are names of packages like any other. */
const BUILT_SCRIPTS = /(^|\/)(dist|static)\/.*\.([cm]?[jt]sx?|json)$/;
const GENERATED =
  /\.(min\.js|d\.ts|pb(\.\w+)?\.go)$|(^|\/)(zz_generated[\w.]*|\w*(bindata|vfsdata)\w*|statik|rice-box)\.go$/;

/** Whether a file is no part of what users run: a test, an example, vendored code or a build tool. */
export function isLeftOut(path: string): boolean {
  return (
    [FOLDERS, BUILD_SCRIPTS, BUILD_CONFIGS, BUILT_SCRIPTS, GENERATED].some((paths) => paths.test(path)) ||
    isTestPath(path)
  );
}

const CODE =
  /\.(go|rs|pyi?|[cm]?[jt]sx?|[ch]|[ch]pp|cc|cs|java|kts?|scala|groovy|rb|php|exs?|erl|lua|swift|zig|sh|tpl)$/;

/** Whether a file is source code, in any language. */
export function isCode(path: string): boolean {
  return CODE.test(path);
}

export function isTestPath(path: string): boolean {
  return languageOf(path)?.testPaths.test(path) ?? false;
}
