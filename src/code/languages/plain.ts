import { remembered } from '../../base/once.js';
import type { File } from '../declaration.js';
import type { Language } from '../language.js';
import { numberLiteral, unescaped } from '../literal.js';
import { assign, literal, operation, other, path, type Statement, type Term, text, word } from '../terms.js';

/** `#define NAME value`, and `final int NAME = value;` with its kin in other languages. */
const DEFINITION =
  /^[ \t]*#[ \t]*define[ \t]+(\w+)[ \t]+(.+)|\b(?:const|constexpr|final|static|val)\b[^=\n;(]{0,80}?\b(\w+)(?:: ?[\w.]+)?[ \t]*=\s*(.+)|^[ \t]*([A-Z][A-Z\d_]+)[ \t]*=[ \t]*(.+)/gm;
const AFTER_VALUE = /^((?:"(?:\\.|[^"\\])*"|[^";])*?)(?:;|\/[/*]|$).*/;
const TOKEN = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\d[\w.]*|[a-z_]\w*(?:(?:\.|::)[a-z_]\w*)*|<<|>>|\S/gi;
/** Those that bind least come first. */
const OPERATORS = [['|'], ['<<', '>>'], ['+', '-'], ['*', '/']];
/** A default is never this long, and brackets within brackets could use up the stack. */
const MAX_TOKENS = 200;
const NOWHERE = { start: 0, end: 0 };

/** The constants of files in any language, found by their looks. It needs no grammar. */
export const plain: Language = {
  name: 'plain',
  paths: /^/,
  unparsed: (code) =>
    Array.from(code.matchAll(DEFINITION), (match): Statement => {
      const [name = '', rest = ''] = match.slice(1).filter((group) => group !== undefined);
      return assign(NOWHERE, name, arithmetic(rest.replace(AFTER_VALUE, '$1')), 'constant');
    }),
  statements: () => [],
  term: other,
  body: '…',
  // A name is looked for in its owner's file, then in the file that uses it, and then in the others that were fetched.
  modules(program) {
    const known = new Map<string, File[]>();
    return {
      filesOf(from, name, importer) {
        const has = (file: File): boolean => file.text.includes(name) && file.declaring(name).length > 0;
        const owners = from ? program.withStem(from.split('.').pop() ?? '').filter(has) : [];
        if (owners.length > 0 || has(importer)) return owners.length > 0 ? owners : [importer];
        return remembered(known, name, () => program.files.filter((file) => file.isFetched && has(file)));
      },
    };
  },
  types: [],
  builtins: [],
  contexts: [],
};

/** Literals, names and simple arithmetic, as C and the languages like it write them. */
export function arithmetic(written: string): Term {
  const tokens: string[] = written.match(TOKEN) ?? [];
  const joined = (level: number): Term => {
    const operators = OPERATORS[level];
    if (!operators) return operand();
    let left = joined(level + 1);
    while (operators.includes(tokens[0] ?? ''))
      left = operation(NOWHERE, tokens.shift() ?? '', left, joined(level + 1));
    return left;
  };
  const operand = (): Term => {
    const token = tokens.shift() ?? '';
    if (token === '-' || token === '+') return operation(NOWHERE, token, operand());
    if (token !== '(') return atom(token);
    const inner = joined(0);
    return tokens.shift() === ')' ? inner : other(NOWHERE);
  };
  const whole = tokens.length > MAX_TOKENS ? undefined : joined(0);
  return whole && tokens.length === 0 ? whole : other(NOWHERE);
}

function atom(token: string): Term {
  if (/^["'].+/.test(token)) return text(NOWHERE, unescaped(token.slice(1, -1)));
  if (/^(true|false)$/i.test(token)) return word(NOWHERE, token.toLowerCase());
  const [, integer, float] = /^(?:(0x[\da-f]+|\d[\d_]*)[ul]*|(\d+\.\d*)[fd]?)$/i.exec(token) ?? [];
  if (integer ?? float) return literal(NOWHERE, numberLiteral(integer ?? float ?? '', integer !== undefined));
  return /^[a-z_]/i.test(token) ? path(NOWHERE, token.split(/\.|::/)) : other(NOWHERE);
}
