import type { Builtin } from './builtins.js';
import type { File, Piece } from './declaration.js';
import type { Literal } from './literal.js';
import type { Outline } from './outline.js';
import type { Program } from './program.js';
import type { SyntaxNode } from './syntax.js';
import type { Func, Statement, Term } from './terms.js';
import type { Type } from './types.js';

/** What a name of a type means. A `scalar` has no zero, and `same` is the type that it is given. */
export type TypeKind = Exclude<Type['kind'], 'struct' | 'outside'> | 'optional' | 'same';

/** How the files of a program reach one another. */
export interface Modules {
  /** The files that may have `name` as a member of the module `from`. For a bare name, `from` is empty. */
  filesOf(from: string, name: string, importer: File): File[];
  /** The module that a bare name stands for, in a language whose imports are no statements. */
  imported?(file: File, name: string): string | undefined;
  /** The files that may use what this one declares. Without this, they are those that mention its name. */
  seeing?(file: File): File[];
}

/** All that differs between languages. Nothing else in the engine knows one by name. */
export interface Language {
  /** The name of its grammar. */
  name: string;
  paths: RegExp;

  // Its syntax, as terms.

  /** The statements of a whole file, or of the body of a function. */
  statements(node: SyntaxNode, isBody: boolean): Statement[];
  term(node: SyntaxNode): Term;
  /** Code to put round the body of a function, so that it parses alone. `…` stands for the body. */
  body: string;
  /** Gives the statements of a piece in a language that has no grammar. */
  unparsed?(text: string): Statement[];
  /** Cuts a file into its declarations without parsing it. Without this, a file that is needed is parsed whole. */
  split?(text: string): Piece[];
  /** Finds each place where a name may be given a value, which spares parsing the declarations that only use it. */
  defining?(name: string): RegExp;
  /** Respells a piece as code that the grammar understands, with every offset kept. */
  prepared?(text: string): string;

  // What its names mean.

  modules(program: Program): Modules;
  /** The files that `modules` reads beside the code, such as `go.mod`. */
  manifests?: RegExp;
  /** The name of what a module is as a whole, where it can be any value. */
  wholeModule?: string;
  /** The top of a file runs from first to last, so a later assignment replaces an earlier one. */
  runsInOrder?: boolean;
  /** Assigning to a name makes it local to the function. */
  declaresByAssigning?: boolean;
  /** `a.b` is `a['b']`. */
  membersAreItems?: boolean;
  /** A method knows the other members of its class by their bare names. */
  seesMembers?: boolean;
  /** Finds assignments to outer variables in the text. Its groups are the name and, if there is one, the field. */
  assignments?: RegExp;

  // Its standard library.

  /** By the last part of the name of a type. */
  types: [names: RegExp, kind: TypeKind][];
  /** The function of a struct that gives its zero. Without one, the zero of a struct is that of each field. */
  zero?: string;
  /** A function goes by its full path, such as `time.ParseDuration`, and a method as `#name`. */
  builtins: [names: RegExp, work: Builtin][];
  /** The constants of outside packages, by their full path. */
  constant?(path: string): Literal | undefined;

  // What searches need.

  /** `contains` and `match` search the whole text, with its comments and tests. */
  isSearchedWhole?: boolean;
  /** A backslash at the end of a line, with what it swallows. */
  continuation?: RegExp;
  /** Code to put round a pattern that does not parse alone, with `…` for the pattern. */
  contexts: string[];
  /** The kinds of node that are comments, where that is not `comment`, and which of those really are. */
  comments?: string[];
  isComment?(node: SyntaxNode): boolean;
  /** Tells comments and tests from code without a parse. */
  outline?(text: string): Outline;
  /** Other patterns that a user means by this one. */
  variants?(pattern: string): string[];
  /** Code that the grammar leaves as bare tokens, made fit to parse alone. `offset` is where `text` would start. */
  embedded?(root: SyntaxNode): { text: string; offset: number }[];
}

/** The body of a function. Only one that is most of what was just parsed is made into terms at once. */
export function bodyOf(node: SyntaxNode, statements: Language['statements']): Func['body'] {
  return node.isMostOfTree() ? statements(node, true) : { start: node.start, end: node.end };
}
