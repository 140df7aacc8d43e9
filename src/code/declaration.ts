import { posix } from 'node:path';
import { append, groupBy } from '../base/lists.js';
import { remembered } from '../base/once.js';
import { type LineFinder, lineFinder, quoteAt } from '../formats/lines.js';
import type { Language } from './language.js';
import type { Program } from './program.js';
import type { SyntaxNode } from './syntax.js';
import { type Func, innerStatements, lastName, type Place, pathOf, type Statement, type Term } from './terms.js';

/** A part of a file that parses alone, as it is told from the text. */
export interface Piece {
  start: number;
  /** A `function` holds one function and nothing else. */
  keyword?: 'function' | 'type' | 'import' | 'test' | 'variable';
  /** What it may declare. A name too many does no harm. Without a list, it is parsed to find out. */
  names?: string[];
}

/** A place in the source. */
export interface Site extends Place {
  declaration: Declaration;
}

/** Where a statement at the top of a file gives a name a value, or changes what it holds. */
export interface Binding {
  name: string;
  /** The place of that statement among those of its declaration. */
  index: number;
  /** These are left out where only a part of the value changes. */
  place?: Place;
  term?: Term;
}

/** Methods that change the list or table that they are called on. */
export const CHANGES = /^(append|push\w*|add|extend\w*|insert|update|remove|pop|clear|unshift|splice|put|set)$/;

export class File {
  readonly folder: string;
  /** Whether anything but a search in vain has looked at its text. */
  isRead = false;
  #lineOf?: LineFinder;
  #declarations?: Declaration[];
  #byName?: Map<string, Declaration[]>;
  readonly #mentions = new Map<RegExp | string, boolean>();

  constructor(
    readonly path: string,
    private readonly content: string | undefined,
    readonly language: Language,
    readonly program: Program,
  ) {
    this.folder = posix.dirname(path);
  }

  get isFetched(): boolean {
    return this.content !== undefined;
  }

  /** Asking for one that has not been fetched names it as unread. */
  get text(): string {
    if (this.content === undefined) this.program.unread.set(this.path, 'absent');
    this.isRead = true;
    return this.content ?? '';
  }

  /** The way to search every file, since one without the sign does not count as read. */
  has(sign: RegExp): boolean {
    this.program.sought.add(sign);
    const isFound = sign.test(this.content ?? this.text);
    this.isRead ||= isFound;
    return isFound;
  }

  /** Whether its text has this. A large file is asked the same for each of its settings. */
  mentions(sign: RegExp | string): boolean {
    return remembered(this.#mentions, sign, () =>
      typeof sign === 'string' ? this.text.includes(sign) : this.has(sign),
    );
  }

  get declarations(): Declaration[] {
    if (!this.#declarations) {
      const text = this.program.mayParse(this) ? this.text : '';
      const pieces = this.language.split?.(text) ?? [{ start: 0 }];
      this.#declarations = pieces.map(
        (piece, index) => new Declaration(this, piece, text.slice(piece.start, pieces[index + 1]?.start)),
      );
    }
    return this.#declarations;
  }

  /** Those that may declare the name. */
  declaring(name: string): Declaration[] {
    if (!this.#byName) {
      this.#byName = new Map();
      for (const each of this.declarations) for (const one of new Set(each.names)) append(this.#byName, one, each);
    }
    return this.#byName.get(name) ?? [];
  }

  lineOf(offset: number): number {
    this.#lineOf ??= lineFinder(this.text);
    return this.#lineOf(offset);
  }
}

/** A piece of a file, which is parsed when its statements are first asked for. */
export class Declaration {
  readonly start: number;
  readonly keyword: Piece['keyword'];
  readonly #names?: string[];
  #statements?: Statement[];
  #bindings?: Map<string, Binding[]>;

  constructor(
    readonly file: File,
    piece: Piece,
    readonly text: string,
  ) {
    this.start = piece.start;
    this.keyword = piece.keyword;
    this.#names = piece.names;
  }

  get names(): string[] {
    return this.#names ?? [...this.bindings().keys()];
  }

  /** The name that a function is called by, which for a method is without its type. */
  get name(): string {
    return this.names[0]?.split('.').pop() ?? '';
  }

  get func(): Func | undefined {
    const [first] = this.keyword === 'function' ? this.statements() : [];
    const func = first?.kind === 'assign' ? first.values[0] : undefined;
    return func?.kind === 'function' ? func : undefined;
  }

  statements(): Statement[] {
    this.#statements ??= this.file.language.unparsed?.(this.text);
    this.#statements ??= this.#parsed(`${this.text}\n`, 0, (root) => this.file.language.statements(root, false));
    return this.#statements;
  }

  bindings(): Map<string, Binding[]> {
    this.#bindings ??= groupBy(
      this.statements().flatMap((statement, index) => bindingsIn(statement, index, true)),
      ({ name }) => name,
    );
    return this.#bindings;
  }

  bodyOf(func: Func): Statement[] {
    if (Array.isArray(func.body)) return func.body;
    const { start, end } = func.body;
    const { language } = this.file;
    const [head = '', tail = ''] = language.body.split('…');
    // Where indentation counts, the first line must keep its own.
    const before = head + (/[ \t]*$/.exec(this.text.slice(Math.max(0, start - 200), start))?.[0] ?? '');
    func.body = this.#parsed(`${before}${this.text.slice(start, end)}${tail}\n`, start - before.length, (root) => {
      let node: SyntaxNode | undefined = root;
      while (node && node.start < start) node = node.children().find((child) => child.end > start);
      return node ? language.statements(node, true) : [];
    });
    return func.body;
  }

  #parsed(text: string, offset: number, read: (root: SyntaxNode) => Statement[]): Statement[] {
    const { program, language } = this.file;
    const root = program.parse(language, language.prepared?.(text) ?? text, offset);
    try {
      return program.withinStack(this.file, () => read(root)) ?? [];
    } finally {
      root.free();
    }
  }
}

function bindingsIn(place: Statement, index: number, isAtTop: boolean): Binding[] {
  if (place.kind === 'type') return [{ name: place.name, index, place, term: place.type }];
  if (place.kind === 'term') {
    const callee = place.term.kind === 'call' ? place.term.callee : undefined;
    const isChange = callee?.kind === 'member' && callee.of.kind === 'name' && CHANGES.test(callee.name);
    return isChange ? [{ name: lastName(callee.of), index }] : [];
  }
  if (place.kind === 'block' && place.isTest) return [];
  if (place.kind !== 'assign') return innerStatements(place).flatMap((each) => bindingsIn(each, index, false));
  if (place.declares && !isAtTop) return [];
  return place.targets.flatMap((target, at): Binding | Binding[] => {
    if (target.kind === 'name') return { name: target.name, index, place, term: place.values[at] };
    if (target.kind === 'list') return target.items.map((each) => ({ name: lastName(each), index, place }));
    const name = pathOf(target.kind === 'index' ? target.of : target)?.split('.')[0];
    return name ? { name, index } : [];
  });
}

/** The declarations of these files whose text matches. Tests are left out. */
export function declarationsMatching(files: File[], pattern: RegExp): Declaration[] {
  const matches = ({ keyword, text }: Declaration): boolean => keyword !== 'test' && pattern.test(text);
  return files.flatMap((file) => (file.has(pattern) ? file.declarations.filter(matches) : []));
}

export function siteOf(declaration: Declaration, { start, end }: Place): Site {
  return { declaration, start, end };
}

export function codeAt({ declaration, start, end }: Site): string {
  return declaration.text.slice(start, end);
}

export function citationOf({ declaration, start, end }: Site): { path: string; line: number; quote: string } {
  const { file, start: base } = declaration;
  return { path: file.path, line: file.lineOf(base + start), quote: quoteAt(file.text, [base + start, base + end]) };
}
