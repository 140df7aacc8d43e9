import {
  assign,
  at,
  type Entry,
  type Field,
  named,
  other,
  type Place,
  type Statement,
  type Struct,
  type Term,
} from '../terms.js';
import { field, type Node, type Syntax } from './translator.js';

// What the languages that keep their code in classes have in common.

export const nameOf = (node: Node): string => node.field('name')?.text() ?? '';

export function struct(node: Node, parts: Pick<Struct, 'fields' | 'bases' | 'marks' | 'variants'>): Term {
  return at(node, { kind: 'struct', isClass: true, ...parts, variants: parts.variants?.[0] && parts.variants });
}

export function typeNamed(node: Node, name: string, type: Term): Statement {
  return { kind: 'type', name, type, start: node.start, end: node.end };
}

/** Nodes of these kinds declare a class, at the top of a file or inside another. */
export function classes(kinds: string, structOf: (node: Node) => Term): Syntax {
  return {
    statements: { [kinds]: (node) => typeNamed(node, nameOf(node), structOf(node)) },
    members: { [kinds]: (node) => field(node, nameOf(node), { value: structOf(node) }) },
  };
}

/** A declaration that would give fields in a class gives variables in a function. */
export function variables(fields: Field[], declares: 'constant' | 'variable' = 'variable'): Statement[] {
  return fields.map((each) => assign(each, each.name, each.value ?? other(each), declares));
}

/** `of[given]`, or the type `of<given>`. */
export function indexed(place: Place, of: Term, given: Term[]): Term {
  return at(place, { kind: 'index', of, given });
}

export const arrayOf = (place: Place, type: Term): Term => indexed(place, named(place, 'Array'), [type]);

/** `List` for `List<String>`. */
export const bareType = (type: Term): Term => (type.kind === 'index' ? type.of : type);

/** One pair of brackets makes a table where its entries have keys, and otherwise a list. */
export function tableOrList(
  place: Place,
  entries: Entry[],
  isTable = entries.some(({ key }) => key !== undefined),
): Term {
  return at(place, isTable ? { kind: 'record', entries } : { kind: 'list', items: entries.map(({ value }) => value) });
}

/** What stands between single quotes in PHP and Ruby. */
export const singleQuoted = (written: string): string => written.replace(/\\(['\\])/g, '$1');
