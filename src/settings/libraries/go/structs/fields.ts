import { remembered } from '../../../../base/once.js';
import type { Evaluator } from '../../../../code/evaluator/evaluator.js';
import { fieldOf } from '../../../../code/evaluator/members.js';
import { hasMark } from '../../../../code/marks.js';
import { Run } from '../../../../code/run.js';
import type { Field } from '../../../../code/terms.js';
import type { StructType, Type } from '../../../../code/types.js';
import { copyOf, type FunctionValue, isSet, type Value, zeroOf } from '../../../../code/values.js';
import { Collected, sameDefault } from '../../../collected.js';
import { mergeSettings } from '../../../merge.js';
import { ANY, keyBelow, type Setting } from '../../../setting.js';
import { type Dialect, type Member, type Place, settingsBelow, siteOfType } from '../../../shapes/annotated.js';
import { defaultOf, valueTypeOf } from '../../../shapes/facts.js';
import { isDecoding } from './decoders.js';
import type { FieldDefaults, Held } from './defaults.js';
import type { Root } from './roots.js';
import { factsOf, isExported, type Naming, namesOf, type Prefixes, prefixesBelow, segmentOf } from './tags.js';

interface State extends Held {
  /** The fields that lead here from the root. */
  path: Field[];
  prefixes: Prefixes;
}

type Walk = ReturnType<typeof settingsBelow> & { root: Root };

/** The settings of those roots that are the whole of a config, and no table within another. */
export function structSettings(roots: Root[], defaults: FieldDefaults): Setting[] {
  const walksOf = (some: Root[]): Walk[] => {
    const met = new Set<Field[]>();
    return some.flatMap((root) => {
      const { type, tag, format, prefix = '', value: given } = root;
      if (!format && met.has(type.fields)) return [];
      const state = { path: [], given, prefixes: { flag: '', variable: tag ? '' : prefix } };
      const top = { key: tag ? prefix : '', site: siteOfType(type), state };
      const walk = { root, ...settingsBelow<State>(type, top, new StructFields(defaults, root)) };
      for (const fields of [type.fields, ...walk.met]) met.add(fields);
      return walk;
    });
  };
  const outermost = (walks: Walk[], among: Walk[]): Setting[] => {
    const [found, parts] = [new Collected(), new Set(among.flatMap(({ met }) => [...met]))];
    const whole = walks.filter(({ root }) => !parts.has(root.type.fields));
    for (const setting of whole.flatMap(({ settings }) => settings)) found.add(setting);
    return found.list();
  };
  const [files, others] = [credible(walksOf(roots.filter(({ tag }) => tag))), walksOf(roots.filter(({ tag }) => !tag))];
  // One struct is often filled from a file and then from the environment.
  return mergeSettings([outermost(files, files), outermost(others, [...files, ...others])]);
}

/** Of the structs that have only the name of a config, one counts if it has defaults and is the largest of all. */
function credible(walks: Walk[]): Walk[] {
  const isSure = ({ root }: Walk): boolean => root.standing !== 'possible';
  const isWritten = ({ default: given }: Setting): boolean => given.kind === 'value' && !given.implied;
  const [largest] = walks
    .filter((walk) => isSure(walk) || walk.settings.some(isWritten))
    .sort((a, b) => b.settings.length - a.settings.length);
  return walks.filter((walk) => isSure(walk) || walk === largest);
}

/** How a library of one format fills the fields of a struct, given that a type may read itself. */
class StructFields implements Dialect<State> {
  readonly hasNoKeys: boolean;
  private readonly evaluator: Evaluator;
  readonly #readThrough = new Map<Field[], Value | undefined>();

  constructor(
    private readonly defaults: FieldDefaults,
    private readonly naming: Naming,
  ) {
    this.evaluator = defaults.evaluator;
    this.hasNoKeys = !naming.tag;
  }

  shapeOf(type: Type): 'table' | 'plain' | 'opaque' {
    if (type.kind === 'outside' || type.kind === 'other') return 'opaque';
    if (this.evaluator.method(type, 'UnmarshalText') && !this.#reader(type)) return 'plain';
    if (type.kind !== 'struct') return type.kind === 'list' && this.#reader(type) ? 'opaque' : 'plain';
    if (remembered(this.#readThrough, type.fields, () => this.#handedOver(type, undefined))) return 'table';
    return (this.#reader(type) ? this.#isTagged(type) : type.fields.some(isExported)) ? 'table' : 'opaque';
  }

  entersItems(type: Type): boolean {
    return 'of' in type && this.#isTagged(type.of);
  }

  inEntry(state: State): State {
    return { ...state, given: undefined, standIn: undefined };
  }

  members(declared: StructType, table: Place<State>): Member<State>[] {
    const { given } = table.state;
    const read = this.#handedOver(declared, given);
    // The keys are the fields of another struct where the type reads itself through that.
    const type = read?.type?.kind === 'struct' ? read.type : declared;
    const isOwn = type.fields === declared.fields;
    // The first of these that sets a field decides.
    const layers = [
      [read, given].find((each) => isSet(each)) ?? this.defaults.initial.constructed(declared),
      isOwn ? this.defaults.initial.set(declared) : undefined,
    ].filter((each) => isSet(each));
    const members = type.fields.flatMap((field) => {
      const member = this.#member(field, type, layers, table);
      return member ? { ...member, isItself: field.isEmbedded && !isOwn } : [];
    });
    const { key, site, state } = table;
    return !read && this.#reader(declared) ? [{ key, site, state, isOpaque: true }, ...members] : members;
  }

  #member(field: Field, owner: StructType, layers: Value[], table: Place<State>): Member<State> | undefined {
    const { evaluator, naming, defaults } = this;
    const segment = segmentOf(field, naming);
    if (segment === undefined) return undefined;
    const type = evaluator.types.ofField(field, owner);
    const key = segment ? keyBelow(table.key, segment) : table.key;
    const held = layers.map((layer) => fieldOf(layer, field, owner, evaluator)).find((each) => isSet(each));
    const path = [...table.state.path, field];
    // A type that reads itself does so through a twin, which has its fields and not its name.
    const reached = { path, owner: evaluator.types.ownerOf(field) ?? owner };
    const above = table.state.standIn && fieldOf(table.state.standIn, field, owner, evaluator);
    const standIn = isSet(above) || held || type.kind !== 'struct' ? above : defaults.fallbackAt(reached);
    const state = {
      path,
      given: held?.initial ?? held,
      standIn: standIn?.kind === 'record' && !standIn.isOpen ? standIn : undefined,
      hasDefaults: layers.length > 0,
      isChanged: table.state.isChanged || held?.initial !== undefined,
      prefixes: prefixesBelow(field, naming, table.state.prefixes),
    };
    const member = { key, type, state, site: owner.scope.site(field) };
    const isTable = this.shapeOf(type) === 'table';
    const hasOwnNames = !isTable && !key.includes(ANY);
    const names = [segment ? key : [], hasOwnNames ? namesOf(field, naming, table.state.prefixes) : []].flat();
    if (names.length === 0) return member;
    const options = defaults.optionsAt(path);
    const bound = new Map(options.map((option) => [option.names[0], [...option.names, ...(option.variables ?? [])]]));
    const value = this.#holdsKeys(type) ? undefined : defaults.ofField(reached, type, state);
    // A type that reads itself may take any kind of value.
    const readsItself = this.#reader(type) ?? evaluator.method(type, 'UnmarshalText');
    const name = segment || field.name;
    const own = defaultOf(value, name, { trace: value && (() => defaults.trace(value, reached, options)) });
    const apart = value && isSet(above) ? defaultOf(above, name) : undefined;
    const setting: Member<State>['setting'] = {
      names: [...names, ...(hasOwnNames && bound.size === 1 ? [...bound.values()].flat() : [])],
      ...factsOf(field, naming, names),
      type: readsItself ? undefined : isTable ? 'table' : valueTypeOf(type),
      default: own,
      withoutTable: apart?.kind === 'value' && !sameDefault(apart, own) ? apart : undefined,
      command: table.state.prefixes.command,
    };
    return { ...member, setting };
  }

  #isTagged(type: Type): boolean {
    return type.kind === 'struct' && type.fields.some((field) => hasMark(field, this.naming.tag ?? ''));
  }

  #holdsKeys(type: Type): boolean {
    if (type.kind === 'list')
      return this.shapeOf(type) === 'plain' ? this.#holdsKeys(type.of) : this.#isTagged(type.of);
    return type.kind === 'map' || this.shapeOf(type) === 'table';
  }

  /** The method by which a type reads itself, such as `UnmarshalYAML`. */
  #reader(type: Type): FunctionValue | undefined {
    return this.evaluator.method(type, `Unmarshal${this.naming.tag?.toUpperCase()}`);
  }

  /** The struct that a type which reads itself hands to the library, as it is just then. */
  #handedOver(type: StructType, given: Value | undefined): Value | undefined {
    const method = this.#reader(type);
    if (!method) return undefined;
    const run = new Run(this.evaluator, true);
    const receiver = given?.kind === 'record' ? copyOf(given) : zeroOf({ ...type, isOptional: false });
    this.evaluator.apply({ ...method, receiver }, [{ kind: 'unknown' }], run);
    const targets = run.findings.filter(isDecoding).map(({ target }) => target);
    return targets.find((target) => target.type?.kind === 'struct' && !this.#reader(target.type));
  }
}
