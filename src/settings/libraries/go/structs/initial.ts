import { append } from '../../../../base/lists.js';
import { once, remembered } from '../../../../base/once.js';
import { type Declaration, declarationsMatching, type File } from '../../../../code/declaration.js';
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
  readonly #makers = new Map<string, ReturnType<typeof makersOf>>();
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
      const makers = remembered(this.#makers, home.file.folder, () => makersOf(home.file));
      const made = makers.flatMap(({ name, declaration }) => {
        const value = declaration.text.includes(own) ? this.#partOf(this.#result(name, declaration), type) : undefined;
        return isSet(value) ? { name, value } : [];
      });
      const defaults = preferring(made, ({ name }) => /default/i.test(name));
      const plainest = preferring(defaults, ({ name }) => /^(new|defaults?)+$/i.test(name) || name.endsWith(own));
      if (plainest.length <= 1) return plainest[0]?.value;
      const ofAll = (field: Field): Value =>
        agreed(plainest.map(({ value }) => fieldOf(value, field, type, this.evaluator)));
      return { kind: 'record', type, fields: new Map(type.fields.map((field) => [field.name, ofAll(field)])) };
    });
  }

  #result(name: string, declaration: Declaration): Value {
    const [scope, { evaluator }] = [new Scope(declaration, 0), this];
    const given = declaration.func?.parameters.flatMap(({ rest }) => (rest ? [] : UNKNOWN));
    if (!given) return evaluator.globals.named(name, scope);
    const result = remembered(this.#results, declaration, () =>
      evaluator.apply({ kind: 'function', name, scope }, given),
    );
    return (result.kind === 'list' && result.isTuple && result.items[0]) || result;
  }

  /** The struct itself, or the one that is embedded in it. */
  #partOf(whole: Value, type: StructType): Value | undefined {
    if (whole.kind !== 'record' || whole.isOpen || !whole.type) return undefined;
    const part = this.evaluator.types.lineage(whole.type).find((each) => sameStruct(each.type, type));
    return part && { ...through(whole, part.path, this.evaluator), origin: undefined };
  }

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

/** What may make the structs of a package, in it or in those that import it. */
function makersOf(home: File): { name: string; declaration: Declaration }[] {
  const makes = ({ keyword, text, file }: Declaration, name: string): boolean => {
    const isDefault = /^\w*default\w*$/i.test(name);
    if (!isDefault && !(/^new\w*$/i.test(name) && text.includes(`${name}()`))) return false;
    if (file.folder !== home.folder && !/conf|settings|options/i.test(name)) return false;
    return keyword === 'variable'
      ? isDefault && text.includes('{')
      : /^func .*\) \(?\*?[\w.]+(, error\))? \{/.test(text);
  };
  return home.program
    .seeing(home)
    .flatMap(({ declarations }) => declarations)
    .flatMap((declaration) =>
      declaration.names.flatMap((name) => (makes(declaration, name) ? { name, declaration } : [])),
    );
}
