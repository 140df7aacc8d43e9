import { append } from '../../../base/append.js';
import { remembered } from '../../../base/once.js';
import {
  type Binding,
  type Block,
  stringOf,
  type Term,
  type TermOf,
  unread,
} from '../../../formats/code/terms/term.js';
import { countUpTo } from '../../../formats/lines.js';
import type { Module } from './modules.js';

/** A term, with the names that it can see. */
export interface Code<Of extends Term = Term> {
  term: Of;
  scope: Scope;
}

export type Call = Code<TermOf<'call'>>;

export function is<Given extends Code, Kind extends Term['kind']>(
  code: Given | undefined,
  kind: Kind,
): code is Given & Code<TermOf<Kind>> {
  return code?.term.kind === kind;
}

const ITSELF = ['self', 'cls', 'this'];

/** The names of a file, class or function. */
export class Scope {
  readonly #byName = new Map<string, Binding[]>();
  readonly #ends = new Map<string, number[]>();
  readonly #objects = new Map<Term, Map<string, Code> | undefined>();
  readonly #inner = new Map<Term, Scope>();

  constructor(
    readonly module: Module,
    readonly block: Block,
    /** The class or function whose body this is. */
    readonly owner?: Code<TermOf<'class' | 'function'>>,
    private readonly parameters = new Map<string, Code>(),
  ) {
    for (const binding of block.bindings) {
      append(this.#byName, binding.name, binding);
      append(this.#ends, binding.name, binding.at[1]);
    }
  }

  /** The body of a class, or of a function whose arguments are not known. */
  static inside(owner: Code<TermOf<'class' | 'function'>>): Scope {
    const { term, scope } = owner;
    return remembered(scope.#inner, term, () => {
      const named = term.kind === 'function' ? term.parameters.filter(({ name }) => !ITSELF.includes(name)) : [];
      const parameters = new Map(named.map(({ name, at }) => [name, { term: unread(at), scope }]));
      return new Scope(scope.module, term.block, owner, parameters);
    });
  }

  /** The body of a function, as one call runs it. */
  static called(owner: Code<TermOf<'function'>>, call: Call): Scope {
    const { term, scope } = owner;
    const parameters = term.parameters
      .filter(({ name }) => !ITSELF.includes(name))
      .map(({ name, value, at }, index): [string, Code] => {
        const nothing: Term = { kind: 'literal', expression: { kind: 'word', text: 'undefined' }, at };
        return [name, argument(call, index, name) ?? { term: value ?? nothing, scope }];
      });
    return new Scope(scope.module, term.block, owner, new Map(parameters));
  }

  /** What a name means at a place. It is undefined for a name that nothing here binds, such as a builtin. */
  find(name: string, place = Number.POSITIVE_INFINITY): Code | undefined {
    if (ITSELF.includes(name) && this.owner?.term.kind === 'class') return this.owner;
    return this.own(name, place) ?? this.parameters.get(name) ?? this.#outer()?.find(name);
  }

  /** What this body alone binds to a name before a place. Where branches decide that, it is not known. */
  own(name: string, place = Number.POSITIVE_INFINITY): Code | undefined {
    const all = this.bindings(name);
    const count = countUpTo(this.#ends.get(name) ?? [], place);
    const last = all[count - 1];
    if (!last) return undefined;
    const isSure = !last.isConditional || (count === 1 && !this.parameters.has(name));
    return { term: (isSure && last.value) || unread(last.at), scope: this };
  }

  /** An object's values by key, if each key is written out. A large object is asked for many of them. */
  plainProperties(object: TermOf<'record'>): Map<string, Code> | undefined {
    return remembered(this.#objects, object, () => {
      const pairs = object.entries.flatMap(({ key, value }): [string, Code][] => {
        const name = stringOf(key);
        return name === undefined ? [] : [[name, this.code(value)]];
      });
      return pairs.length === object.entries.length ? new Map(pairs) : undefined;
    });
  }

  bindings(name: string): Binding[] {
    return this.#byName.get(name) ?? [];
  }

  /** A method sees its class only through `self`. */
  #outer(): Pick<Scope, 'find'> | undefined {
    const outer = this.owner?.scope;
    if (outer?.owner?.term.kind !== 'class') return outer;
    return { find: (name) => (ITSELF.includes(name) ? outer.owner : outer.#outer()?.find(name)) };
  }

  code(term: Term): Code {
    return { term, scope: this };
  }
}

/** The argument that has one of these names, or else this position. */
export function argument({ term, scope }: Call, position: number | undefined, ...names: string[]): Code | undefined {
  const named = term.named.find(({ key }) => typeof key === 'string' && names.includes(key));
  const given = named?.value ?? (position === undefined ? undefined : term.args[position]);
  return given && scope.code(given);
}

export function keyword(call: Call, ...names: string[]): Code | undefined {
  return argument(call, undefined, ...names);
}

/** What a method is called on. */
export function receiver({ term: { callee }, scope }: Call): Code | undefined {
  return callee.kind === 'member' ? scope.code(callee.of) : undefined;
}

/** A call of this function with no arguments. */
export function callOf({ term, scope }: Code): Code {
  return scope.code({ kind: 'call', callee: term, args: [], named: [], at: term.at });
}

/** In place of a default, Python's `...` says that a value is required. */
export function isEllipsis({ term, scope }: Code): boolean {
  return scope.module.text.slice(...term.at) === '...';
}
