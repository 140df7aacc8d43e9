import { bodyOf } from '../language.js';
import { numberLiteral, unescaped } from '../literal.js';
import { partsOf, type SyntaxNode } from '../syntax.js';
import {
  type Arm,
  assign,
  at,
  type Entry,
  type Field,
  type Func,
  literal,
  named,
  operation,
  other,
  type Place,
  type Statement,
  type Term,
  text,
} from '../terms.js';

export type Node = SyntaxNode;
type Maybe = Node | null | undefined;

/** What each kind of node becomes. A key may list several kinds, with spaces between them. */
export type Rules<Result> = Record<string, (node: Node, it: Translator) => Result>;

export type Rule = Rules<Term>[string];

export interface Syntax {
  terms?: Rules<Term>;
  statements?: Rules<Statement | Statement[]>;
  /** The members of a class. */
  members?: Rules<Field | Field[]>;
  /** The operators that terms spell otherwise. */
  operators?: Record<string, string>;
}

/** The name of a class's constructors and initializers among its members. */
export const CONSTRUCTOR = 'constructor';
/** `T` in `Get<T>(…)` is passed as an argument with this name. */
export const TYPE_ARGUMENT = '<>';

const NOWHERE: Place = { start: 0, end: 0 };
const ARGUMENT = /^((value_|attribute_|keyword_)?argument|element_value_pair|pair)$/;

/** The first of these fields that a node has. Grammars differ on what they call the same thing. */
export function fieldOf(node: Node, ...names: string[]): Node | undefined {
  for (const name of names) {
    const found = node.field(name);
    if (found) return found;
  }
  return undefined;
}

export function call(place: Place, callee: Term, given: Term[] = [], entries: Entry[] = []): Term {
  return at(place, { kind: 'call', callee, given, named: entries });
}

export function member(place: Place, of: Term, name: string): Term {
  return at(place, { kind: 'member', of, name });
}

export function entry({ start, end }: Place, key: Entry['key'], value: Term): Entry {
  return { start, end, key, value };
}

export function field({ start, end }: Place, name: string, rest: Partial<Field> = {}): Field {
  return { start, end, name, ...rest };
}

/** A number as the heirs of C write it: with a suffix for its type, and in octal after a zero. */
export function number(node: Node, written = node.text()): Term {
  const digits = written.replace(/[_']/g, '').replace(/^-?0x/i.test(written) ? /[ul]+$/i : /[ulfdmz]+$/i, '');
  const isWhole = /^-?(0[xb]\w+|\d+)$/i.test(digits) && !/^[^x]*[fdm]$/i.test(written);
  const found = numberLiteral(digits.replace(/^0(?=\d+$)/, '0o'), isWhole);
  return literal(node, found?.kind === 'number' && /^0\d+$/.test(digits) ? { ...found, spelled: digits } : found);
}

/** Turns syntax into terms by rules. A node with no rule is passed through, so that the calls in it are still seen. */
export class Translator {
  readonly #rules: { [Part in 'terms' | 'statements' | 'members']: Map<string, NonNullable<Syntax[Part]>[string]> };
  readonly #operators: Record<string, string>;

  /** A later rule replaces an earlier one. */
  constructor(...all: Syntax[]) {
    const byKind = <Result>(tables: (Rules<Result> | undefined)[]) =>
      new Map(
        tables
          .flatMap((table) => Object.entries(table ?? {}))
          .flatMap(([kinds, rule]) => kinds.split(' ').map((kind) => [kind, rule] as const)),
      );
    this.#rules = {
      terms: byKind(all.map(({ terms }) => terms)),
      statements: byKind(all.map(({ statements }) => statements)),
      members: byKind(all.map(({ members }) => members)),
    };
    this.#operators = Object.assign({}, ...all.map(({ operators }) => operators));
  }

  readonly term = (node: Maybe): Term => {
    if (!node) return other(NOWHERE);
    const rule = this.#rules.terms.get(node.kind());
    if (rule) return rule(node, this);
    const isStatement = this.#rules.statements.has(node.kind());
    return isStatement ? at(node, { kind: 'block', body: this.statements(node) }) : other(node, this.terms(node));
  };

  readonly optional = (node: Maybe): Term | undefined => (node ? this.term(node) : undefined);

  /** The term in one field of a node. */
  field(node: Node, name: string): Term {
    return this.term(node.field(name));
  }

  operator(written = ''): string {
    return this.#operators[written] ?? written;
  }

  terms(parent: Maybe): Term[] {
    return partsOf(parent).map(this.term);
  }

  readonly statements = (node: Maybe): Statement[] => {
    if (!node) return [];
    const rule = this.#rules.statements.get(node.kind());
    if (rule) return [rule(node, this)].flat();
    if (this.#rules.terms.has(node.kind())) return [{ kind: 'term', term: this.term(node) }];
    return partsOf(node).flatMap(this.statements);
  };

  members(body: Maybe): Field[] {
    return partsOf(body).flatMap((node) => this.#rules.members.get(node.kind())?.(node, this) ?? []);
  }

  /** A call with the arguments in `list`, of which some may have names. */
  call(place: Place, callee: Term, list: Maybe, more: Entry[] = []): Term {
    const [given, entries]: [Term[], Entry[]] = [[], []];
    for (const node of partsOf(list)) {
      const parts = ARGUMENT.test(node.kind()) ? partsOf(node) : [node];
      // An attribute of C# is given its properties as `Name = value`.
      const isProperty = node.kind() === 'attribute_argument' && parts[0]?.kind() === 'assignment_expression';
      const [first, second] = isProperty ? partsOf(parts[0]) : parts;
      if (first && second) entries.push(entry(node, first.text().replace(/^[:'"]+|['"]$/g, ''), this.term(second)));
      else if (node.kind() === 'dictionary_splat') entries.push(entry(node, undefined, this.term(node)));
      else given.push(this.term(first));
    }
    return call(place, callee, given, [...entries, ...more]);
  }

  /** A string, in which the parts of these kinds are code. */
  string(node: Node, holes: RegExp, decode = unescaped): Term {
    const parts = partsOf(node, /^(?!interpolation_(start|quote)|string_(start|end))/).map((part) =>
      holes.test(part.kind())
        ? this.term(part.kind() === 'interpolation' ? onlyCode(part) : part)
        : text(part, decode(part.text())),
    );
    const texts = parts.map((part) =>
      part.kind === 'literal' && part.literal.kind === 'text' ? part.literal.text : undefined,
    );
    return texts.includes(undefined) ? operation(node, 'text', ...parts) : text(node, texts.join(''));
  }

  /** A function. A body that is one expression is its result. */
  func(node: Node, name: string | undefined, parameters: Field[], body: Maybe, marks?: Term[]): Func {
    const isBlock = !body || /block|body|compound_statement/.test(body.kind());
    const lazily = (block: Node) => (name === undefined ? this.statements(block) : bodyOf(block, this.statements));
    const statements = isBlock ? (body ? lazily(body) : []) : [returned(this.term(body))];
    return at(node, { kind: 'function', name, parameters, body: statements, marks });
  }

  /** `a = b`, `a += b` or `a ??= b`. */
  assignment(node: Node, target = this.term(node.field('left'))): Statement {
    const written = node.field('operator')?.text() ?? '';
    const value = this.field(node, 'right');
    const meant = this.#operators[written] ?? this.operator(written.slice(0, -1));
    return assign(node, target, meant ? operation(node, meant, target, value) : value);
  }
}

/** Hands the value that ends some statements to `sink`, in a language whose blocks have values, as assignments may too. */
export function giving(body: Statement[], sink: (value: Term) => Statement, ofAssignments = false): Statement[] {
  const last = body.at(-1);
  const within = <Part extends Arm>(part: Part): Part => ({ ...part, body: giving(part.body, sink, ofAssignments) });
  if (last?.kind === 'term') return body.with(-1, sink(last.term));
  if (last?.kind === 'assign' && ofAssignments) return [...body, ...last.targets.map(sink)];
  if (last?.kind === 'block') return body.with(-1, within(last));
  return last?.kind === 'choice' ? body.with(-1, { ...last, arms: last.arms.map(within) }) : body;
}

export const returned = (value: Term): Statement => ({ kind: 'return', values: [value] });

/** What a hole in a string holds, unless it is given a format too. */
function onlyCode(hole: Node): Node | undefined {
  const parts = partsOf(hole, /^(?!interpolation_brace)/);
  return parts.length === 1 ? parts[0] : undefined;
}

/** Words such as `static` and `private` count among the marks of what they stand before. */
export function modifiersOf(node: Node): Term[] {
  const tokens = node.children().flatMap((child) => (child.kind() === 'modifiers' ? child.children() : [child]));
  return tokens
    .filter(
      (token) =>
        token.end - token.start < 10 &&
        /^(static|const|final|private|public|transient|enum|readonly)$/.test(token.text()),
    )
    .map((token) => named(token, token.text()));
}
