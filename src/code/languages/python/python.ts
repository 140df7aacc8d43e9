import { posix } from 'node:path';
import * as builtin from '../../builtins.js';
import type { File, Piece } from '../../declaration.js';
import type { Language, Modules } from '../../language.js';
import { nearestTo, type Program } from '../../program.js';
import { namesIn, splitAtMargin } from '../../split.js';
import { partsOf, type SyntaxNode } from '../../syntax.js';
import { NIL, textOf, unknownFrom } from '../../values.js';
import { it } from './syntax.js';

const LAYOUT = {
  tokens:
    /#.*|"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|(\n)(?=[A-Za-z_@])(?<![,([{\\]\r?\n)(?!(?:else|elif|except|finally)\b)/g,
  preamble: /^@/,
  describe,
};

/** An empty table is there to be filled in later, so it tells nothing. */
const get: builtin.Builtin = ([from, key, fallback = NIL]) => {
  const name = textOf(key);
  if (from?.kind !== 'record' || from.type || from.isOpen || from.fields.size === 0 || !name) return undefined;
  return from.fields.get(name) ?? fallback;
};

export const python: Language = {
  name: 'python',
  paths: /\.pyi?$/,
  statements: it.statements,
  term: it.term,
  body: 'def f():\n…',
  split: (text) => splitAtMargin(text, LAYOUT),
  modules,
  runsInOrder: true,
  declaresByAssigning: true,
  assignments: /(?:\bglobal |\b(?=\w+\.\w+ [-+*]?= ))(\w+)(?:\.(\w+))?/g,
  types: [
    [/^(Strict)?[bB]ool$/, 'boolean'],
    [/^(int|\w+Int)$/, 'integer'],
    [/^(float|\w+Float)$/, 'number'],
    [/^(str|SecretStr|Path|Literal)$/, 'string'],
    [/^timedelta$/, 'duration'],
    [/^(list|(frozen)?set|Sequence|tuple)$/i, 'list'],
    [/^(dict|(Mutable)?Mapping)$/i, 'map'],
    [/^Optional$/, 'optional'],
    [/^(Annotated|Final)$/, 'same'],
  ],
  builtins: [
    [/^(str|_)$|(^|\.)(Path|Decimal|SecretStr|MappingProxyType|gettext(_lazy)?)$|^json\.(loads|dumps)$/, builtin.only],
    [/^bool$/, (given) => ({ ...unknownFrom(...given), findings: given[0]?.findings })],
    [/^(list|tuple|set|frozenset)$/, builtin.list],
    [/^(dict|collections\.OrderedDict)$|(^|\.)(Settings)?ConfigDict$/, builtin.table],
    [/(^|\.)timedelta$/, builtin.duration('days', 'seconds', 'microseconds')],
    [/^os\.path\.join$/, builtin.joinPath],
    [/^#upper$/, builtin.upper],
    [/^#lower$/, builtin.lower],
    [/^#strip$/, builtin.trim],
    [/^#replace$/, builtin.replaceAll],
    [/^#split$/, builtin.split],
    [/^#join$/, (given, call, run) => builtin.joinTexts(given.toReversed(), call, run)],
    [/^#format$/, builtin.format(/\{\}/g, /[{}]/)],
    [/^#items$/, builtin.entries],
    [/^#get$/, get],
  ],
  continuation: /\\\r?\n/g,
  contexts: ['…', 'f(…)', '{…}'],
  comments: ['comment', 'expression_statement'],
  isComment: (node) => node.kind() === 'comment' || isDocstring(node),
};

/** A string that stands alone does nothing, wherever it is. */
function isDocstring(statement: SyntaxNode): boolean {
  const [first, second] = partsOf(statement);
  return !second && /string$/.test(first?.kind() ?? '');
}

function describe(text: string): Omit<Piece, 'start'> {
  const [, keyword, name = ''] = /^(?:async )?(def|class) +(\w+)/.exec(text) ?? [];
  if (keyword) return { keyword: keyword === 'def' ? 'function' : 'type', names: [name] };
  if (/\bimport\b/.test(text)) return { names: namesIn(text, /\w+|\*/g) };
  return { names: namesIn(text, /(?:^[ \t]*(?:def |class )?|[,=] ?)([A-Za-z_]\w*)(?=[.[(:,]| *[-+*|]?=)/gm) };
}

function modules(program: Program): Modules {
  const isPackage = (folder: string): boolean =>
    program.withStem(`${posix.basename(folder)}/__init__`).some((file) => file.folder === folder);
  const nameOf = ({ path }: File): string => path.replace(/(\/__init__)?\.pyi?$/, '');
  return {
    filesOf(from, _, importer) {
      const [, dots = '', rest = ''] = /^(\.*)(.*)$/s.exec(from) ?? [];
      const tail = rest.replaceAll('.', '/');
      const wanted = dots ? posix.join(importer.path, ...[...dots].map(() => '..'), tail) : tail;
      const last = posix.basename(wanted);
      // `import json` never means a module inside a package.
      const fits = (name: string): boolean =>
        name === wanted || (!dots && name.endsWith(`/${wanted}`) && !isPackage(name.slice(0, -wanted.length - 1)));
      const named = from ? [...program.withStem(last), ...program.withStem(`${last}/__init__`)] : [];
      return nearestTo(
        importer,
        named.filter((file) => fits(nameOf(file))),
      );
    },
  };
}
