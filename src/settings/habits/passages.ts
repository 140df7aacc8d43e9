import { cached, remembered } from '../../base/once.js';
import { type Declaration, declarationsMatching, type File } from '../../code/declaration.js';
import type { Evaluator } from '../../code/evaluator/evaluator.js';
import { Scope } from '../../code/scope.js';
import {
  type Arm,
  type Assignment,
  innerStatements,
  type Place,
  type Statement,
  type Term,
  type TermOf,
} from '../../code/terms.js';
import type { StructType, Type } from '../../code/types.js';
import { UNKNOWN, type Value } from '../../code/values.js';
import type { Default } from '../setting.js';
import { defaultOf } from '../shapes/facts.js';
import type { Context } from '../shapes/library.js';

// The evaluator takes only the branches that run while no setting is given. A parser's keys stand in all the others, so
// habits search the terms as they are written, and ask the evaluator for the values.

/** `conditions` are those of the branches around the assignment, the nearest last. */
export interface Write extends Assignment {
  target: Term;
  value: Term;
  conditions: (Term | undefined)[];
}

/** What stands in a piece of code, at any depth. The `outer` of an arm is the one that it stands in. */
export interface Contents {
  terms: Term[];
  calls: TermOf<'call'>[];
  writes: Write[];
  arms: { arm: Arm; outer?: Arm }[];
}

export function termsBelow(term: Term): Term[] {
  if (term.kind === 'member') return [term.of];
  if (term.kind === 'index') return [term.of, ...term.given];
  if (term.kind === 'call') return [term.callee, ...term.given, ...(term.named ?? []).map(({ value }) => value)];
  if (term.kind === 'record') return term.entries.map(({ value }) => value);
  if (term.kind === 'list') return term.items;
  return term.kind === 'operation' ? term.operands : term.kind === 'other' ? term.parts : [];
}

export function contentsOf(body: Statement[]): Contents {
  const found: Contents = { terms: [], calls: [], writes: [], arms: [] };
  const visit = (term: Term | undefined, around: Arm[]): void => {
    if (!term) return;
    found.terms.push(term);
    if (term.kind === 'call') found.calls.push(term);
    if ((term.kind === 'block' || term.kind === 'function') && Array.isArray(term.body)) walk(term.body, around);
    for (const each of termsBelow(term)) visit(each, around);
  };
  const walk = (statements: Statement[], around: Arm[]): void => {
    for (const each of statements) {
      const [target, value] = each.kind === 'assign' ? [each.targets[0], each.values[0]] : [];
      if (each.kind === 'assign' && target && value)
        found.writes.push({ ...each, target, value, conditions: around.map(({ condition }) => condition) });
      for (const term of 'values' in each ? each.values : []) visit(term, around);
      visit(each.kind === 'term' ? each.term : each.kind === 'loop' ? each.over : undefined, around);
      if (each.kind !== 'choice') walk(innerStatements(each), around);
      for (const arm of each.kind === 'choice' ? each.arms : []) {
        found.arms.push({ arm, outer: around.at(-1) });
        visit(arm.condition, around);
        walk(arm.body, [...around, arm]);
      }
    }
  };
  walk(body, []);
  return found;
}

/** A function, the value of a member, or a statement at the top of a file. */
export class Passage {
  readonly scope: Scope;
  readonly file: File;
  readonly func?: TermOf<'function'>;
  /** It is C or C++, where macros stand for code and a choice is a number. */
  readonly isC: boolean;
  #contents?: Contents;

  constructor(
    readonly all: Passages,
    outer: Scope,
    readonly name: string,
    readonly place: Place,
    readonly statement: Statement,
    readonly owner = outer.owner,
  ) {
    if (statement.kind === 'term' && statement.term.kind === 'function') this.func = statement.term;
    this.scope = this.func ? outer.ofFunction() : outer.inner();
    this.scope.owner = owner;
    this.file = outer.declaration.file;
    this.isC = this.file.language.name === 'cpp';
  }

  /** Its own name with those of its class and file. */
  get title(): string {
    return `${this.name} ${this.owner?.named?.name ?? ''} ${this.file.path.split('/').at(-1)}`;
  }

  get body(): Statement[] {
    return this.func ? this.scope.declaration.bodyOf(this.func) : [this.statement];
  }

  /** Its local variables become unknown on the way, so that none is taken for a constant of the same name. */
  get contents(): Contents {
    if (this.#contents) return this.#contents;
    this.#contents = contentsOf(this.body);
    const { terms, writes } = this.#contents;
    const assigned = (this.func ? writes : []).flatMap(({ target, declares }) =>
      target.kind === 'name' && (declares || (this.file.language.declaresByAssigning && !/^[A-Z]/.test(target.name)))
        ? target
        : [],
    );
    const parameters = [this.func, ...terms].flatMap((each) => (each?.kind === 'function' ? each.parameters : []));
    for (const { name } of [...assigned, ...parameters]) this.scope.variables.set(name, UNKNOWN);
    return this.#contents;
  }

  code({ start, end }: Place = this.place): string {
    return this.scope.declaration.text.slice(start, end);
  }

  isLocal(name: string): boolean {
    return this.contents && this.scope.variables.has(name);
  }

  valueOf(term: Term): Value {
    return this.all.evaluator.valueOf(term, this.scope);
  }

  defaultOf(term: Term, key: string): Default {
    return defaultOf({ ...this.valueOf(term), site: this.scope.site(term) }, key);
  }

  /** The functions, members and variables that this name may mean here. */
  meaning(name: string): Passage[] {
    const { program, types } = this.all.evaluator;
    const classes = this.owner ? types.lineage(this.owner).map(({ type }) => type) : [];
    const declarations = [
      ...classes.flatMap((type) => (type.kind === 'struct' ? type.scope.declaration : [])),
      ...program.modules.filesOf('', name, this.file).flatMap((file) => file.declaring(name)),
    ];
    return this.all.of(...new Set(declarations)).filter((each) => each.name === name);
  }
}

/** Finds the passages and classes of a program by their text, so that little of it is parsed. */
export class Passages {
  readonly #found = new Map<Declaration, { passages: Passage[]; classes: StructType[] }>();

  /** `files` are those to look for settings in. What they refer to may stand in any. */
  constructor(
    readonly evaluator: Evaluator,
    readonly files: File[],
  ) {}

  matching(pattern: RegExp, files = this.files): Passage[] {
    return declarationsMatching(files, pattern)
      .flatMap((each) => this.of(each))
      .filter((each) => pattern.test(each.code()) && each.file.program.withinStack(each.file, () => each.contents));
  }

  classes(pattern: RegExp, files = this.files): StructType[] {
    return declarationsMatching(files, pattern).flatMap((each) => this.#in(each).classes);
  }

  of(...declarations: Declaration[]): Passage[] {
    return declarations.flatMap((each) => this.#in(each).passages);
  }

  #in(declaration: Declaration) {
    return remembered(this.#found, declaration, () => {
      const { globals, types } = this.evaluator;
      const [passages, classes]: [Passage[], StructType[]] = [[], []];
      const structOf = (value: Value): StructType | undefined =>
        value.kind === 'type' && value.of.kind === 'struct' ? value.of : undefined;
      const enter = (type: Type | undefined, name: string): void => {
        if (type?.kind !== 'struct' || classes.includes(type)) return;
        if (type.named) type.named.name = name;
        classes.push(type);
        for (const field of [...type.fields, ...(type.variants ?? [])]) {
          const term = field.value;
          if (term?.kind === 'struct') enter(structOf(globals.ofField(field, type)), field.name);
          else if (term) passages.push(new Passage(this, type.scope, field.name, field, { kind: 'term', term }));
        }
      };
      for (const [index, each] of declaration.statements().entries()) {
        const scope = new Scope(declaration, declaration.start + index);
        const [target, term] = each.kind === 'assign' ? [each.targets[0], each.values[0]] : [];
        const [name = '', ownerName] = target?.kind === 'name' ? target.name.split('.').reverse() : [];
        const whole = { start: 0, end: declaration.text.length };
        const place = 'start' in each ? each : each.kind === 'term' ? each.term : whole;
        if (each.kind === 'type') {
          enter(types.declared(each.type, { ...scope.site(each), name: each.name }, scope), each.name);
        } else if (term?.kind === 'function') {
          const owner = ownerName ? structOf(globals.named(ownerName, scope, true)) : undefined;
          const own = name === ownerName ? 'constructor' : name;
          passages.push(new Passage(this, scope, own, place, { kind: 'term', term }, owner));
        } else passages.push(new Passage(this, scope, name, place, each));
      }
      return { passages, classes };
    });
  }
}

export const passagesOf = cached(({ evaluator, files }: Context) => new Passages(evaluator, files));
