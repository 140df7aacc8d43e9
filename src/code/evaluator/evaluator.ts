import { append } from '../../base/lists.js';
import type { Declaration } from '../declaration.js';
import type { Program } from '../program.js';
import { type Observer, Run } from '../run.js';
import { Scope } from '../scope.js';
import type { Func, Term } from '../terms.js';
import { type Type, Types } from '../types.js';
import { copyOf, type FunctionValue, UNKNOWN, unknownOf, type Value, zeroOf } from '../values.js';
import { callValue } from './calls.js';
import { evaluate } from './expressions.js';
import { explore, funcOf, invoke } from './functions.js';
import { Globals } from './globals.js';
import { memberOf } from './members.js';
import { execute } from './statements.js';

export interface Options {
  observers?: Observer[];
  /** Whether to work out the result of a function with this code. `areKnown` tells whether all its arguments are. */
  follows?(code: string, areKnown: boolean): boolean;
  /** Whether a constant or variable stands for something else than the source gives it. */
  distrusts?(name: string, value: Value, isConstant: boolean, evaluator: Evaluator): boolean;
}

/**
 * Works out what code gives, as far as literals decide it. Nothing is run: a call of an outside package has no effect,
 * and what depends on one is unknown.
 */
export class Evaluator {
  readonly types: Types;
  readonly globals = new Globals(this);
  /** Expressions, statements and calls hold one another, so they reach one another through these. */
  readonly evaluate = evaluate;
  readonly execute = execute;
  readonly callValue = callValue;
  readonly explore = explore;
  readonly memberOf = (value: Value, name: string): Value => memberOf(value, name, this);
  /** The functions that declare a setting whose name or default their caller gives, by their names. */
  readonly wrappers = new Map<string, FunctionValue[]>();
  readonly #zeros = new Map<Func | undefined, Value>();

  constructor(
    readonly program: Program,
    readonly options: Options = {},
  ) {
    this.types = new Types(program.language, (term, scope) => this.#lookUp(term, scope));
  }

  /** Goes through a declaration and the functions in it, with their parameters unknown. */
  read(declaration: Declaration, run = new Run(this, true)): Run {
    this.program.withinStack(declaration.file, () => {
      for (const [index, statement] of declaration.statements().entries()) {
        run.steps = 0;
        execute([statement], new Scope(declaration, declaration.start + index), run);
      }
    });
    return run;
  }

  /** What a term comes to, where only its value is wanted. */
  valueOf(term: Term, scope: Scope, expected?: Type): Value {
    return this.settled(evaluate(term, scope, new Run(this), expected), expected);
  }

  /** The result of a function for these arguments. */
  apply(called: FunctionValue, given: Value[], run = new Run(this), named = new Map<string, Value>()): Value {
    const func = funcOf(called);
    if (func && run.frame.explores) run.followed.add(func);
    return invoke(called, given, named, run.frame.explores, run);
  }

  /** A method of a type, whether it is written inside the type or beside it. */
  method(type: Type, name: string): FunctionValue | undefined {
    const field = this.types.field(type, name);
    const own = field?.value && type.kind === 'struct' && this.globals.ofField(field, type);
    const found = own || this.globals.member(type, name);
    return found?.kind === 'function' ? found : undefined;
  }

  zeroOf(type: Type): Value {
    const name = this.program.language.zero;
    if (!name) return zeroOf(type);
    if (type.isOptional) return zeroOf({ kind: 'string', isOptional: true });
    if (type.kind === 'map') return { kind: 'record', fields: new Map(), type };
    if (type.kind !== 'struct' && !type.named) return { ...zeroOf(type), implied: false } as Value;
    const maker = this.method(type, name);
    const func = maker && funcOf(maker);
    if (maker && !this.#zeros.has(func)) {
      // A zero that leads back to itself meets this entry, and so has no value.
      this.#zeros.set(func, UNKNOWN);
      this.#zeros.set(func, this.apply(maker, []));
    }
    return copyOf(this.#zeros.get(func) ?? unknownOf(type));
  }

  /** A value once its type is known. */
  settled(value: Value, type: Type | undefined): Value {
    return value.kind === 'unknown' && value.isZero && type ? this.zeroOf(type) : value;
  }

  /** Tells whether it is new. */
  addWrapper(wrapper: FunctionValue): boolean {
    const isNew = !this.isWrapper(wrapper);
    if (isNew) append(this.wrappers, wrapper.name, wrapper);
    return isNew;
  }

  isWrapper(called: FunctionValue): boolean {
    return this.wrappers.get(called.name)?.some((each) => funcOf(each) === funcOf(called)) ?? false;
  }

  #lookUp(term: Term, scope: Scope): Value {
    if (term.kind === 'member') return this.memberOf(this.#lookUp(term.of, scope), term.name);
    if (term.kind !== 'name') return term.kind === 'import' ? this.valueOf(term, scope) : UNKNOWN;
    const local = scope.holderOf(term.name)?.get(term.name);
    return local?.kind === 'type' || (local?.kind === 'unknown' && local.importer)
      ? local
      : this.globals.named(term.name, scope, true);
  }
}
