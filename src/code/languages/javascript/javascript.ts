import { posix } from 'node:path';
import * as builtin from '../../builtins.js';
import type { Piece } from '../../declaration.js';
import type { Language, Modules } from '../../language.js';
import { nearestTo, type Program } from '../../program.js';
import { namesIn, splitAtMargin } from '../../split.js';
import { isNil } from '../../values.js';
import { it, PATTERN, WHOLE } from './syntax.js';

const LAYOUT = {
  tokens:
    /\/\/.*|\/\*[\s\S]*?\*\/|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`\\]*(?:\\[\s\S][^`\\]*)*`|\\.|(\n)(?=[A-Za-z_$@])(?<![,([{=:?|&+]\r?\n)(?!(?:else|catch|finally|case|extends)\b)/g,
  preamble: /^@(?![\s\S]*\bclass )/,
  describe,
};

/** `[flag, variable, 80].find(isSet)` is a chain of fallbacks. */
const find: builtin.Builtin = ([list], call, run) =>
  list?.kind === 'list' && list.items.some(({ findings }) => findings?.some(({ isRead }) => isRead))
    ? builtin.firstSet('??')(list.items, call, run)
    : undefined;

export const javascript: Language = {
  name: 'JavaScript',
  paths: /\.([cm]?js|jsx)$/,
  statements: it.statements,
  term: it.term,
  body: 'async function* f() …',
  split: (text) => splitAtMargin(text, LAYOUT),
  modules,
  wholeModule: WHOLE,
  runsInOrder: true,
  membersAreItems: true,
  types: [],
  builtins: [
    [/^(Number|(Number\.)?parse(Int|Float))$/, builtin.parseNumber],
    [/^(String|URL|JSON\.(parse|stringify)|Object\.seal)$|\.defineConfig$|^#toString$/, builtin.only],
    [/^Set$/, builtin.list],
    [/^Object\.assign$/, builtin.table],
    [/^Object\.entries$/, builtin.entries],
    [/^path\.join$/, builtin.joinPath],
    [/^#toUpperCase$/, builtin.upper],
    [/^#toLowerCase$/, builtin.lower],
    [/^#trim$/, builtin.trim],
    [/^#replaceAll$/, builtin.replaceAll],
    [/^#split$/, builtin.split],
    [/^#join$/, builtin.joinTexts],
    [/^#(map|forEach)$/, builtin.mapItems],
    [/^#filter$/, ([first]) => (isNil(first) ? first : undefined)],
    [/^#find$/, find],
  ],
  continuation: /\\\r?\n/g,
  contexts: ['({ … })', '(…)', '…', 'class C { … }'],
};

export const typescript: Language = { ...javascript, name: 'TypeScript', paths: /\.[cm]?ts$/ };
export const tsx: Language = { ...javascript, name: 'Tsx', paths: /\.tsx$/ };

const DECLARED =
  /(?:^|; )(?:export (?:default )?)?(?:abstract |async |declare )*(?:function\*?|class|const enum|const|let|var|enum) ([\w$]+)|^(module\.exports) =|^(?:module\.)?exports\.([\w$]+)|^([\w$]+)(?=[.[]| [-+|?]*=)/gm;

function describe(text: string): Omit<Piece, 'start'> {
  const names = namesIn(text, DECLARED);
  if (names.length === 1 && /^(export )?(async )?function[ *][^;]*\{/.test(text)) return { keyword: 'function', names };
  if (/^(import|export( type)? [{*]|(export )?(const|let|var) [{[]|if\b|try\b|\s)/.test(text)) {
    return { names: [...namesIn(text, /module\.exports|[\w$]+|\*/g), PATTERN] };
  }
  return { names: [...names, ...namesIn(text, /,\s+([\w$]+) =|^export (default)\b/gm)] };
}

function modules(program: Program): Modules {
  const bare = (path: string): string => path.replace(/\.[cm]?[jt]sx?$/, '').replace(/\/index$/, '');
  return {
    filesOf(from, _, importer) {
      // `@app/a/b`, `@/a/b` and `~/a/b` lead to `a/b` below some folder. A bare name is another's package.
      const isRelative = from.startsWith('.');
      const written = isRelative
        ? posix.join(importer.folder, from)
        : /^(?:[@~#][^/]*|src|lib|app)\/(.+)/.exec(from)?.[1];
      if (!written) return [];
      const wanted = bare(written.replace(/\/$/, ''));
      const last = posix.basename(wanted);
      const fits = (path: string): boolean => path === wanted || (!isRelative && path.endsWith(`/${wanted}`));
      const named = [...program.withStem(last), ...program.withStem(`${last}/index`)];
      return nearestTo(
        importer,
        named.filter(({ path }) => fits(bare(path))),
      );
    },
  };
}
