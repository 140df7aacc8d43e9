import { append } from '../../../../base/append.js';
import { once, remembered } from '../../../../base/once.js';
import { type Declaration, declarationsMatching } from '../../../../code/declaration.js';
import type { Evaluator } from '../../../../code/evaluator/evaluator.js';
import { funcOf } from '../../../../code/evaluator/functions.js';
import { fieldOf, through } from '../../../../code/evaluator/members.js';
import { Scope } from '../../../../code/scope.js';
import type { Field } from '../../../../code/terms.js';
import { type StructType, sameStruct, type Type } from '../../../../code/types.js';
import {
  agreed,
  type FunctionValue,
  isImplied,
  isSet,
  literalOf,
  UNKNOWN,
  type Value,
  zeroOf,
} from '../../../../code/values.js';

const SETTERS = ['Set', 'set', 'Apply', 'apply', 'Init', 'init', 'Fill', 'fill', ''].flatMap((verb) => [
  `${verb}Defaults`,
  `${verb}Default`,
]);

/** What a struct holds before a config is read into it. */
export class Initial {
  readonly #set = new Map<Field[], Value | undefined>();
  readonly #constructed = new Map<Field[], Value | undefined>();
  readonly #results = new Map<Declaration, Value>();

  constructor(private readonly evaluator: Evaluator) {}

  of(type: StructType): Value | undefined {
    return this.constructed(type) ?? this.set(type);
  }

  /** The value of a field in the defaults of the struct that the path starts in. */
  at(path: Field[]): Value | undefined {
    const { evaluator } = this;
    const type = evaluator.types.ownerOf(path[0]);
    const whole = type && this.of(type);
    const own = whole && through(whole, path, evaluator);
    if (literalOf(own)) return own;
    // Kubernetes' components copy their defaults from a twin of the struct, which has a version and the same names.
    const [setter, other] = this.#setters().get(type?.named?.name) ?? [];
    const twin = setter && !other && this.set(this.#taken(setter));
    const value = twin ? path.reduce((owner, { name }) => evaluator.memberOf(owner, name), twin) : undefined;
    return literalOf(value) && !isImplied(value) ? value : undefined;
  }

  /** What the type's `SetDefaults` makes of an empty struct. */
  set(type: Type): Value | undefined {
    if (type.kind !== 'struct') return undefined;
    return remembered(this.#set, type.fields, () => {
      const methods = SETTERS.flatMap((name) => this.evaluator.method(type, name) ?? []);
      const functions = this.#setters().get(type.named?.name) ?? [];
      const setter =
        methods.find((each) => funcOf(each)?.parameters.length === 0) ??
        functions.find((each) => sameStruct(this.#taken(each), type));
      const receiver = zeroOf({ ...type, isOptional: false });
      if (setter) this.evaluator.apply({ ...setter, receiver }, [receiver]);
      return setter && receiver;
    });
  }

  /** What the `DefaultX` variables and functions of a type agree on or, without any, what `NewX()` gives. */
  constructed(type: StructType): Value | undefined {
    const { name: own = '', declaration: home } = type.named ?? {};
    if (!home) return undefined;
    return remembered(this.#constructed, type.fields, () => {
      const made = this.#constructors(home.file.folder).flatMap(([name, declaration]) => {
        const whole = declaration.text.includes(own) ? this.#result(name, declaration) : UNKNOWN;
        const lineage =
          whole.kind === 'record' && !whole.isOpen && whole.type ? this.evaluator.types.lineage(whole.type) : [];
        const part = lineage.find((each) => sameStruct(each.type, type));
        const value = part && through(whole, part.path, this.evaluator);
        return isSet(value) ? { name, value: { ...value, origin: undefined } } : [];
      });
      const defaults = preferring(made, ({ name }) => /default/i.test(name));
      const values = preferring(defaults, ({ name }) => /^(new|defaults?)+$/i.test(name) || name.endsWith(own)).map(
        ({ value }) => value,
      );
      if (values.length <= 1) return values[0];
      const ofAll = (field: Field): Value => agreed(values.map((each) => fieldOf(each, field, type, this.evaluator)));
      return { kind: 'record', type, fields: new Map(type.fields.map((field) => [field.name, ofAll(field)])) };
    });
  }

  #result(name: string, declaration: Declaration): Value {
    const scope = new Scope(declaration, 0);
    const { func } = declaration;
    if (!func) return this.evaluator.globals.named(name, scope);
    const given = func.parameters.flatMap(({ rest }) => (rest ? [] : UNKNOWN));
    const result = remembered(this.#results, declaration, () =>
      this.evaluator.apply({ kind: 'function', name, scope }, given),
    );
    return (result.kind === 'list' && result.isTuple && result.items[0]) || result;
  }

  /** What may make the structs of a package, in it or in those that import it. */
  readonly #constructors = once((folder: string): [name: string, Declaration][] => {
    const { program } = this.evaluator;
    const declarations = program
      .inFolder(folder)
      .slice(0, 1)
      .flatMap((file) => program.seeing(file))
      .flatMap((file) => file.declarations);
    return declarations.flatMap((each) =>
      each.names.filter((name) => isConstructor(each, name, folder)).map((name): [string, Declaration] => [name, each]),
    );
  });

  /** The functions `SetDefaults_X`, by the name of the type. */
  readonly #setters = once((): Map<string | undefined, FunctionValue[]> => {
    const setters = new Map<string | undefined, FunctionValue[]>();
    for (const declaration of declarationsMatching(this.evaluator.program.files, /func SetDefaults_/)) {
      const { name } = declaration;
      append(setters, name.replace('SetDefaults_', ''), { kind: 'function', name, scope: new Scope(declaration, 0) });
    }
    return setters;
  });

  #taken(setter: FunctionValue): Type {
    return this.evaluator.types.of(funcOf(setter)?.parameters[0]?.type, setter.scope);
  }
}

function preferring<Item>(items: Item[], test: (item: Item) => boolean): Item[] {
  return items.some(test) ? items.filter(test) : items;
}

function isConstructor({ keyword, text, file }: Declaration, name: string, home: string): boolean {
  if (!/^(new|\w*default)\w*$/i.test(name) || (file.folder !== home && !/conf|settings|options/i.test(name)))
    return false;
  if (keyword === 'variable') return /default/i.test(name) && text.includes('{');
  return /^func .*\) \(?\*?[\w.]+(, error\))? \{/.test(text) && (/default/i.test(name) || text.includes(`${name}()`));
}
