import type { Evaluator } from '../../../code/evaluator/evaluator.js';
import { marksOf } from '../../../code/marks.js';
import { at, type Field, lastName } from '../../../code/terms.js';
import type { StructType, Type } from '../../../code/types.js';
import { type Call, isNil, propertyOf, textOf, textsOf, textValue, truthOf, type Value } from '../../../code/values.js';
import { Collected } from '../../collected.js';
import { keyBelow, type Setting } from '../../setting.js';
import { type Dialect, type Member, outermost, type Place } from '../../shapes/annotated.js';
import { choicesOf } from '../../shapes/call.js';
import { defaultOf, nameOf, statusOf, valueTypeOf } from '../../shapes/facts.js';
import { type Library, likely } from '../../shapes/library.js';
import { typesIn } from '../../shapes/table.js';
import { isConfigModule } from './lookups.js';

/** A smaller class is more likely the config of some part of the program. */
const MIN_FIELDS = 10;

const camel = (name: string): string => name.replace(/_+([a-z\d])/g, (_, letter: string) => letter.toUpperCase());
const GENERATORS: Record<string, (name: string) => string> = {
  to_camel: camel,
  to_pascal: (name) => camel(`_${name}`),
  to_snake: String,
  upper: (name) => name.toUpperCase(),
  lower: (name) => name.toLowerCase(),
};

interface State {
  /** What the name of a variable starts with. It is undefined where no variable reaches so far. */
  prefix?: string;
  delimiter?: string;
  ignoresCase: boolean;
  /** The object that stands for the whole table when that is left out, as in `store: Store = Store(ttl=5)`. */
  leftOut?: Value;
}

/** The fields of pydantic's `BaseSettings`, or else of the model or dataclass that holds a whole config. */
export const pydantic: Library = {
  name: 'pydantic',
  takesRoot: true,
  settings(_, context) {
    const { root, isNamed, evaluator } = context;
    const models = new Models(evaluator);
    const users = context.files.filter((file) => file.has(/Settings[),]/));
    const settings = root ? [] : typesIn(users, /^class /m, evaluator).filter((each) => models.isSettings(each));
    const found = new Collected();
    for (const each of models.outermost(settings).flat()) found.add(each);
    if (settings.length > 0) return found.list();
    const isRoot = (name: string): boolean => (root ? name === root : /(Config(uration)?|Settings)$/.test(name));
    const classes = typesIn(likely(context, isConfigModule), /^class /m, evaluator, isRoot);
    const [largest = []] = models.outermost(classes).sort((a, b) => b.length - a.length);
    return isNamed || largest.length >= MIN_FIELDS ? largest : [];
  },
};

class Models implements Dialect<State> {
  constructor(private readonly evaluator: Evaluator) {}

  /** The settings of each class. One that others extend or hold is read through them, with their prefix. */
  outermost(classes: StructType[]): Setting[][] {
    const bases = new Set(classes.flatMap((type) => this.#lineage(type).slice(1)).map(({ fields }) => fields));
    const roots = outermost<State>(classes, this, (type) => ({
      prefix: this.isSettings(type) ? (textOf(this.#option(type, 'env_prefix')) ?? '') : undefined,
      delimiter: textOf(this.#option(type, 'env_nested_delimiter')),
      ignoresCase: this.isSettings(type) && !truthOf(this.#option(type, 'case_sensitive')),
    }));
    return roots.flatMap(({ type, settings }) => (bases.has(type.fields) ? [] : [settings]));
  }

  isSettings(type: StructType): boolean {
    return this.#lineage(type).some(({ bases = [] }) => bases.some((base) => lastName(base) === 'BaseSettings'));
  }

  /** An enum is a class too, but has no annotated fields. */
  shapeOf(type: Type): 'table' | 'plain' | 'opaque' {
    if (type.kind === 'outside' && type.name === 'Any') return 'opaque';
    return type.kind === 'struct' && this.#lineage(type).some(({ fields }) => fields.some((field) => field.type))
      ? 'table'
      : 'plain';
  }

  inEntry(state: State): State {
    return { ...state, prefix: undefined, leftOut: undefined };
  }

  members(type: StructType, place: Place<State>): Member<State>[] {
    const fields = new Map<string, [Field, StructType]>();
    for (const owner of this.#lineage(type).toReversed()) {
      for (const field of owner.fields) {
        const isField = field.type && !/^(_|model_config$)/.test(field.name) && lastName(field.type) !== 'ClassVar';
        if (isField || fields.has(field.name)) fields.set(field.name, [field, owner]);
      }
    }
    const generator = this.#option(type, 'alias_generator');
    return [...fields.values()].flatMap(([field, owner]) => this.#member(field, owner, generator, place));
  }

  #member(field: Field, owner: StructType, generator: Value | undefined, table: Place<State>): Member<State> | [] {
    const { evaluator } = this;
    const { state } = table;
    const assigned = field.value && evaluator.globals.ofField(field, owner);
    const annotation = field.type && partsOf(evaluator.valueOf(field.type, owner.scope.ofFunction()));
    const call = [assigned, ...(annotation ?? [])].find((each) => /^[Ff]ield$/.test(each?.call?.name ?? ''))?.call;
    // A dataclass fills such a field in by itself.
    if (truthOf(call?.named.get('init')) === false) return [];
    const aliases = this.#aliases(field.name, call, generator);
    const own =
      aliases.length > 0
        ? aliases.map((alias) => (table.key ? state.prefix : '') + alias)
        : [state.prefix + field.name];
    const variables =
      state.prefix === undefined ? [] : own.map((name) => (state.ignoresCase ? name.toUpperCase() : name));
    const key = keyBelow(table.key, aliases[0] ?? field.name);
    const type = evaluator.types.ofField(field, owner);
    const isModel = this.shapeOf('of' in type ? type.of : type) === 'table';
    const prefix = state.delimiter && variables[0] ? variables[0] + state.delimiter : undefined;
    // Nested settings also read their own variables, and are listed by those.
    if (type.kind === 'struct' && this.isSettings(type) && state.prefix !== undefined && !prefix) return [];
    const given = call && (!assigned || assigned.call === call) ? this.#stated(call) : assigned;
    const literal = annotation?.find(({ path }) => path?.endsWith('Literal'));
    const description = textOf(call?.named.get('description'));
    const leftOut = propertyOf(state.leftOut, field.name);
    const setting = {
      // A field in capitals is only ever set as a variable.
      names: key === key.toUpperCase() && variables.length > 0 ? variables : [key, ...variables],
      default: isModel ? ({ kind: 'none' } as const) : defaultOf(given, field.name),
      ...(leftOut && !isModel && { withoutTable: defaultOf(leftOut, field.name) }),
      ...statusOf([key], description, truthOf(call?.named.get('deprecated')) ? [key] : []),
      type: type.kind === 'string' || isModel ? undefined : valueTypeOf(type),
      choices: literal?.kind === 'unknown' ? choicesOf({ kind: 'list', items: literal.madeOf ?? [] }) : undefined,
      description,
      ignoresCase: state.ignoresCase,
    };
    return { key, site: owner.scope.site(field), type, setting, state: { ...state, prefix, leftOut: assigned } };
  }

  #stated({ named, given, scope, term }: Call): Value | undefined {
    const factory = term.kind === 'call' && term.named?.find(({ key }) => key === 'default_factory')?.value;
    const made = factory && this.evaluator.valueOf(at(factory, { kind: 'call', callee: factory, given: [] }), scope);
    return made || (named.get('default') ?? given[0]);
  }

  /** A name that a generator makes, and that cannot be worked out, is left as it is. */
  #aliases(name: string, call: Call | undefined, generator: Value | undefined): string[] {
    const alias = ['validation_alias', 'env', 'alias'].map((key) => call?.named.get(key)).find(Boolean);
    if (alias || !generator || isNil(generator)) return (alias?.call?.given ?? [alias]).flatMap(textsOf);
    const work = generator.call?.named.get('validation_alias') ?? generator.call?.named.get('alias') ?? generator;
    const made = work.kind === 'function' ? textOf(this.evaluator.apply(work, [textValue(name)])) : undefined;
    return [made ?? GENERATORS[nameOf(work)]?.(name) ?? []].flat();
  }

  /** An entry of `model_config`, of the class's own arguments, or of pydantic 1's inner class `Config`. */
  #option(type: StructType, name: string): Value | undefined {
    const { evaluator } = this;
    for (const owner of this.#lineage(type)) {
      const [argument] = marksOf(owner).get(`class.${name}`) ?? [];
      const field = evaluator.types.field(owner, 'model_config') ?? evaluator.types.field(owner, 'Config');
      const config = field && evaluator.globals.ofField(field, owner);
      const inner =
        config?.kind === 'type' && evaluator.types.field(config.of, name)
          ? evaluator.memberOf(config, name)
          : undefined;
      const found = argument ? evaluator.valueOf(argument, owner.scope) : (propertyOf(config, name) ?? inner);
      if (found) return found;
    }
    return undefined;
  }

  #lineage(type: StructType): StructType[] {
    return this.evaluator.types.lineage(type).flatMap((each) => (each.type.kind === 'struct' ? each.type : []));
  }
}

/** An annotation and what it is made of, as `Optional[list[Store]]` is of three. */
function partsOf(value: Value, depth = 0): Value[] {
  const parts = value.kind === 'unknown' && !value.call && depth < 5 ? (value.madeOf ?? []) : [];
  return [value, ...parts.flatMap((part) => partsOf(part, depth + 1))];
}
