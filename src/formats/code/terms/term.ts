import type { Span } from '../../lines.js';
import type { Expression } from '../expression.js';

/** Python or JavaScript, reduced to what can declare a setting or give its default. It is plain JSON. */
export type Term = { at: Span } & (
  | { kind: 'literal'; expression: Expression }
  | { kind: 'name'; name: string }
  /** `a.b` has a string for its key, and `a[b]` a term. */
  | { kind: 'member'; of: Term; key: string | Term }
  | { kind: 'call'; callee: Term; args: Term[]; named: Entry[] }
  | { kind: 'list'; items: Term[] }
  | { kind: 'record'; entries: Entry[] }
  /** Beside arithmetic: `or`, `not`, `==`, `!=`, `in`, `?` for a condition and its two branches, and `text` for a template. */
  | { kind: 'operation'; operator: string; operands: Term[] }
  | { kind: 'function'; parameters: Binding[]; block: Block }
  | { kind: 'class'; bases: Term[]; block: Block }
  /** A module, or with a name, what the module exports by it. */
  | { kind: 'import'; from: string; name?: string }
  | { kind: 'other'; parts: Term[] }
);

export type TermOf<Kind extends Term['kind']> = Extract<Term, { kind: Kind }>;

/** A property or a named argument. One with no key is spread. */
export interface Entry {
  key?: string | Term;
  value: Term;
  at: Span;
}

/** A variable, parameter, member of a class, import or export. */
export interface Binding {
  name: string;
  value?: Term;
  type?: Term;
  decorators?: Term[];
  /** It stands in a branch or a loop, so it may not run. */
  isConditional?: boolean;
  at: Span;
}

/** The body of a file, class or function, with its branches and loops laid flat. */
export interface Block {
  bindings: Binding[];
  /** What is worked out and bound to no name. */
  effects: Term[];
  returns: Term[];
}

/** The name that an import of everything is bound to. */
export const EVERYTHING = '*';
/** The name of a JavaScript module's default export, and of `module.exports`. */
export const DEFAULT_EXPORT = 'default';

const SMALL_FUNCTION = 800;
const SIGNS = /env|option|argument|config|setting|default|flag|['"`]--\w/i;

/** Reading every node of a tree takes ten times as long as parsing it, so code with no sign of a setting is passed over. */
export function mayDeclare(text: string): boolean {
  return SIGNS.test(text);
}

/** A small function is read anyway, since it may give a default. */
export function isWorthReading(functionText: string): boolean {
  return functionText.length < SMALL_FUNCTION || mayDeclare(functionText);
}

export function emptyBlock(): Block {
  return { bindings: [], effects: [], returns: [] };
}

export function unread(at: Span): Term {
  return { kind: 'other', parts: [], at };
}

/** The text of a string literal. */
export function stringOf(term: Term | string | undefined): string | undefined {
  if (typeof term === 'string') return term;
  return term?.kind === 'literal' && term.expression.kind === 'text' ? term.expression.text : undefined;
}

/** `c` for `a.b.c` and for `a.b.c(…)`. */
export function lastName(term: Term | undefined): string {
  if (term?.kind === 'call') return term.callee.kind === 'call' ? '' : lastName(term.callee);
  if (term?.kind === 'member') return stringOf(term.key) ?? '';
  return term?.kind === 'name' || term?.kind === 'import' ? (term.name ?? '') : '';
}

/** The call whose result a method is called on: `a()` for `a().b()`. */
export function callBefore(term: Term | undefined): TermOf<'call'> | undefined {
  const owner = term?.kind === 'call' && term.callee.kind === 'member' ? term.callee.of : undefined;
  return owner?.kind === 'call' ? owner : undefined;
}

/** The terms directly inside one, but for those in the body of a function or class. */
export function innerTerms(term: Term): Term[] {
  const values = (entries: Entry[]): Term[] => entries.map(({ value }) => value);
  switch (term.kind) {
    case 'member':
      return typeof term.key === 'string' ? [term.of] : [term.of, term.key];
    case 'call':
      return [term.callee, ...term.args, ...values(term.named)];
    case 'list':
      return term.items;
    case 'record':
      return values(term.entries);
    case 'operation':
      return term.operands;
    case 'other':
      return term.parts;
    default:
      return [];
  }
}
