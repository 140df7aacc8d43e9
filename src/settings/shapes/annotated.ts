import { citationOf, type Site } from '../../code/declaration.js';
import type { Field } from '../../code/terms.js';
import type { StructType, Type } from '../../code/types.js';
import { Collected } from '../collected.js';
import { ANY, keyBelow, named, type Setting } from '../setting.js';

const MAX_DEPTH = 20;

/** A place in the config, on the way down from the root. `State` is what a library carries along, such as a prefix. */
export interface Place<State> {
  key: string;
  site: Site;
  state: State;
}

/** One field of a struct. Where the field's own fields stand in its place, the key is that of the struct. */
export interface Member<State> extends Place<State> {
  /** The type to go on into. */
  type?: Type;
  setting?: Omit<Setting, 'key' | 'aliases' | 'citation'> & { names: string[] };
  /** Code that was not followed reads what stands below it. */
  isOpaque?: boolean;
  /** Its type is the struct that it stands for, and so no loop. */
  isItself?: boolean;
}

/** How a library reads a config into types. */
export interface Dialect<State> {
  /** It fills in flags or variables, and no file, so lists and maps have no keys below them. */
  hasNoKeys?: boolean;
  /** An `opaque` value may have keys below it that cannot be seen. */
  shapeOf(type: Type): 'table' | 'plain' | 'opaque';
  /** Whether to go on into the entries of a list or map. Without this, it does unless that is opaque. */
  entersItems?(type: Type): boolean;
  members(type: StructType, place: Place<State>): Member<State>[];
  /** The state inside an entry of a list or map. */
  inEntry?(state: State): State;
}

/** Every setting that one type reads, and the other structs that it reads them through, by their fields. */
export function settingsBelow<State>(
  root: StructType,
  top: Place<State>,
  dialect: Dialect<State>,
): { settings: Setting[]; met: Set<Field[]> } {
  const [found, met] = [new Collected(), new Set<Field[]>()];
  const markOpaque = ({ key, site }: Place<State>, like?: string): void => {
    if (!dialect.hasNoKeys) found.markOpaque(key, citationOf(site), like);
  };
  // `around` has the structs above, with their keys. One that holds itself is not followed again.
  const struct = (type: StructType, place: Place<State>, around: Map<Field[], string>): void => {
    if (around.has(type.fields) || around.size > MAX_DEPTH) {
      markOpaque(place, around.get(type.fields));
      return;
    }
    met.add(type.fields);
    const inside = new Map(around).set(type.fields, place.key);
    for (const member of dialect.members(type, place)) {
      const { names = [], ...facts } = member.setting ?? {};
      if (member.setting && names.length > 0)
        found.add({ ...named(names), ...facts, citation: citationOf(member.site) } as Setting);
      if (member.type) below(member.type, member, member.isItself ? around : inside);
      if (member.isOpaque) markOpaque(member);
    }
  };
  const below = (type: Type, place: Place<State>, around: Map<Field[], string>): void => {
    const shape = dialect.shapeOf(type);
    if (type.kind === 'struct' && shape === 'table') struct(type, place, around);
    else if ('of' in type && !dialect.hasNoKeys && (shape === 'plain' || dialect.entersItems?.(type))) {
      const state = dialect.inEntry?.(place.state) ?? place.state;
      below(type.of, { ...place, key: keyBelow(place.key, ANY), state }, around);
    }
    // The keys of a map of plain values are the user's to choose.
    if (shape === 'opaque' || (type.kind === 'map' && dialect.shapeOf(innermost(type)) !== 'table')) markOpaque(place);
  };
  struct(root, top, new Map());
  met.delete(root.fields);
  return { settings: found.list(), met };
}

/** The settings of one type that holds a whole config. */
export interface Root {
  type: StructType;
  settings: Setting[];
}

/** The settings of each of these types that no other holds. */
export function outermost<State>(
  types: StructType[],
  dialect: Dialect<State>,
  stateOf: (type: StructType) => State,
): Root[] {
  const walks = types.map((type) => ({
    type,
    ...settingsBelow(type, { key: '', site: siteOfType(type), state: stateOf(type) }, dialect),
  }));
  const held = new Set(walks.flatMap(({ met }) => [...met]));
  return walks.filter(({ type }) => !held.has(type.fields));
}

/** What a list or map holds in the end. */
export function innermost(type: Type): Type {
  return 'of' in type ? innermost(type.of) : type;
}

/** Where a type is declared, or else written. */
export function siteOfType(type: StructType): Site {
  const { declaration, start } = type.named ?? type.scope.site(type);
  return { declaration, start, end: start };
}
