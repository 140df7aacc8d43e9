import { LRUCache } from 'lru-cache';
import { once, remembered } from '../base/once.js';

/**
 * What a file is to its project. Only what is `shipped` is part of the program that users run. A `tool` builds or
 * releases it, or runs once on a database.
 */
export type PathKind = 'shipped' | 'test' | 'example' | 'docs' | 'vendored' | 'tool' | 'generated';

const anywhere = (...names: string[]): RegExp => new RegExp(`(^|/)(${names.join('|')})/`, 'i');
/** Deeper in the tree, these names are as often packages of the program itself. */
const atTop = (...names: string[]): RegExp => new RegExp(`^(${names.join('|')})/`, 'i');

/** The files that each language's own tools take for tests. */
const TEST_FILES = [
  /_test\.go$|(^|\/)testdata\/.*\.go$/,
  /(^|\/)((tests|benches)\/.*|tests)\.rs$/,
  /((^|\/)tests\/.*|^test\/.*|(^|\/)(test_[^/]*|[^/]*_test|conftest|tests))\.py$/,
  /((^|\/)(tests?|__tests__|__mocks__|e2e)\/.*|[./_-](test|spec))\.[cm]?[jt]sx?$/,
  /(^|\/)src\/(test\w*|\w+Test|it|jmh)\/.*\.(java|kt|scala|groovy)$/,
  /((^|\/)(spec|test)\/.*|_(spec|test))\.rb$/,
  /((^|\/)[Tt]ests?\/.*|Test)\.php$/,
  /(((^|\/)tests?|Tests?)\/.*|Tests)\.cs$/,
  /((^|\/)(unit-?)?tests?\/.*|[_-](unit)?tests?|(^|\/)test[_-][^/]*)\.([ch]|[ch]pp|cc|cxx|sh)$/,
];

/** The first kind that fits is the path's. */
const KINDS: [PathKind, RegExp[]][] = [
  [
    'vendored',
    [
      anywhere('_?vendor(ed)?', '(third|3rd)[_-]?party', 'site-packages'),
      // A repository of several packages may keep its own in `packages/node_modules`, where they find one another by name.
      /(^|(?<!^packages)\/)node_modules\//,
      atTop('deps', 'extern(als?)?'),
    ],
  ],
  [
    'test',
    [
      anywhere('tests?', '__(tests|mocks|fixtures|snapshots)__', 'test-?(data|utils?|suite)', 'fixtures?', 'mocks?'),
      anywhere(
        'e2e',
        'selenium',
        'playwright',
        'cypress',
        '(e2e|integration|unit|reg)[_-]?tests?',
        'fuzz',
        'bench(es|marks?)?',
      ),
      atTop('integration', 'testing', 'acceptance', '[\\w-]+-benchmarks?'),
      /\.(\w*Tests?|Benchmarks?)\/|(^|\/)src\/(test\w*|\w+Test)\//,
      ...TEST_FILES,
    ],
  ],
  ['example', [anywhere('_?examples?', 'samples?', 'demos?', 'contrib')]],
  ['docs', [anywhere('docs?', 'documentation', 'website')]],
  [
    'tool',
    [
      anywhere('\\.[^/]+', 'migrations', '([\\w-]+-)?codemods?', 'db/(post_)?migrate'),
      atTop(
        'hack',
        'dev',
        'scripts?',
        'tools?',
        'tooling',
        'xtask',
        'build(Src|-logic)?',
        'ci',
        'magefiles',
        'misc',
        'snap',
      ),
      /(^|\/)(build\.rs|(setup|noxfile|fabfile)\.py|magefile\.go|(gulp|Grunt)file\.\w+|[\w-]+\.gradle\.kts|extconf\.rb|(gradlew|mvnw)(\.\w+)?)$/,
      /(^|\/)config\/environments\/(development|test)\.rb$/,
      /(^|\/)(package-scripts|Makefile|\.[\w.-]+)\.[cm]?js$/,
      /(^|\/)(vite|vitest|jest|webpack|rollup|babel|eslint|playwright|tailwind|postcss|karma)\.(conf|config|setup)\.\w+$/,
    ],
  ],
  [
    'generated',
    [
      // What a bundler wrote, or only a browser runs. In other languages, these are names of packages like any other.
      /(^|\/)(dist|static)\/.*\.([cm]?[jt]sx?|json)$/,
      /\.(min\.js|d\.ts|pb(\.\w+)?\.(go|cc|h)|[Dd]esigner\.cs)$/,
      /(^|\/)(zz_generated[\w.]*|\w*(bindata|vfsdata)\w*|\w+[-_]assets|statik|rice-box)\.go$/,
    ],
  ],
];

/** On the JVM, folders spell the name of a package, such as `com/example`, and say nothing of what a file is for. */
const JVM_PACKAGE = /((?:^|\/)src\/\w+\/(?:java|kotlin|scala|groovy)\/|(?:^|\/)(?=(?:com|org|net|io)\/example\/)).*\//;

/** A job asks about each path several times, and two versions share most of theirs. */
const known = once(() => new LRUCache<string, PathKind>({ max: 50_000 }));

/** Give a folder with a slash at its end. */
export function kindOfPath(path: string): PathKind {
  return remembered<string, PathKind>(known(), path, () => {
    const telling = path.replace(JVM_PACKAGE, '$1');
    return KINDS.find(([, rules]) => rules.some((rule) => rule.test(telling)))?.[0] ?? 'shipped';
  });
}

/** Whether a file is no part of what users run. */
export function isLeftOut(path: string): boolean {
  return kindOfPath(path) !== 'shipped';
}

/** Whether a file is a test by the rule of its language. A kind of `test` also covers their data and helpers. */
export function isTestPath(path: string): boolean {
  return TEST_FILES.some((rule) => rule.test(path));
}

const CODE =
  /\.(go|rs|py[ix]?|[cm]?[jt]sx?|vue|svelte|astro|[ch]|[ch]pp|cc|hh|cxx|mm?|cs|java|kts?|scala|groovy|clj|rb|php|p[lm]|lua|exs?|[eh]rl|hs|ml|swift|dart|zig|nim|[rR]|jl|vim|el|nix|(ba|z|fi)?sh|nu|ps1|bat|tpl)$/;

/** Whether a file is source code, in any language. */
export function isCode(path: string): boolean {
  return CODE.test(path);
}
