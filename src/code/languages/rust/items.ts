import { hasMark, marksOf } from '../../marks.js';
import { fieldText, partsOf } from '../../syntax.js';
import type { Field, Place, Statement, Struct, Term } from '../../terms.js';
import { assign, at, EVERYTHING, lastName, named, other, path, RESULT } from '../../terms.js';
import { call, entry, field, member, type Node, returned, type Syntax, type Translator } from '../translator.js';
import { type Attributed, attributed } from './attributes.js';

/** What a module declares, and the types that it is written with. */
export const ITEMS: Syntax = {
  terms: {
    reference_type: (node, it) => it.field(node, 'type'),
    array_type: (node, it) => at(node, { kind: 'index', of: named(node, '[]'), given: [it.field(node, 'element')] }),
    generic_type: (node, it) => {
      const given = partsOf(node.field('type_arguments'), /^(?!lifetime)/).map(it.term);
      return at(node, { kind: 'index', of: it.field(node, 'type'), given });
    },
  },
  statements: {
    'source_file declaration_list': itemsIn,
    'const_item static_item': (node, it) => assign(node, nameIn(node), it.field(node, 'value'), 'constant'),
    type_item: (node, it) =>
      at(node, { kind: 'type', name: nameIn(node), type: it.field(node, 'type'), isAlias: true }),
    mod_item: (node, it) => it.statements(node.field('body')),
    'impl_item trait_item': (node, it) =>
      ownedBy(lastName(it.term(node.field('type') ?? node.field('name'))), it.statements(node.field('body'))),
    use_declaration: (node) => imports(node.field('argument'), []),
    'inner_attribute_item function_signature_item foreign_mod_item union_item macro_definition': () => [],
  },
};

export function nameIn(node: Node, name = 'name'): string {
  return fieldText(node, name)?.replace(/^r#/, '') ?? '';
}

/** A path such as `a::b::C::new`. What starts it in lower case is a module, whatever variables there are. */
export function pathTerm(place: Place, written: string): Term {
  const [first = '', ...rest] = written.replace(/^::|(::)?<.*>|\br#|\s/gs, '').split('::');
  if (rest.length === 0 || /^([A-Z]|bool$|[iuf](\d+|size)$)/.test(first)) return path(place, [first, ...rest]);
  return rest.reduce<Term>((of, name) => member(place, of, name), at(place, { kind: 'import', from: first }));
}

/** The statements of a file or a block. */
export function itemsIn(list: Node, it: Translator): Statement[] {
  return attributed(list, it).flatMap((each): Statement[] => {
    const body = /^(struct|enum)_item$/.test(each.node.kind()) ? typeItem(each, it) : it.statements(each.node);
    return each.isTest ? [{ kind: 'block', body, isTest: true }] : body;
  });
}

/** The items of an `impl`, each named as `Type.name`. */
function ownedBy(owner: string, items: Statement[]): Statement[] {
  return items.flatMap((item): Statement | [] => {
    if (item.kind === 'block') return { ...item, body: ownedBy(owner, item.body) };
    if (item.kind !== 'assign') return [];
    const [name, type, [value = other(item)]] = [
      `${owner}.${lastName(item.targets[0])}`,
      named(item, owner),
      item.values,
    ];
    if (value.kind === 'function')
      return assign(item, name, { ...value, receiver: field(item, 'self', { type }) }, 'variable');
    const body = [assign(item, 'Self', type, 'variable'), assign(item, RESULT, value)];
    return assign(item, name, at(value, { kind: 'block', body }), 'constant');
  });
}

/** What a `use` binds. `above` is the path that leads to the braces around it. */
function imports(node: Node | null, above: string[]): Statement[] {
  if (!node) return [];
  if (node.kind() === 'use_list') return partsOf(node).flatMap((each) => imports(each, above));
  const written = /^(scoped_use_list|use_as_clause)$/.test(node.kind()) ? fieldText(node, 'path') : node.text();
  const own = [...above, ...(written?.split('::') ?? [])];
  if (node.kind() === 'scoped_use_list') return imports(node.field('list'), own);
  const segments = own.at(-1) === 'self' ? own.slice(0, -1) : own;
  const name = fieldText(node, 'alias') ?? segments.at(-1) ?? '';
  const all: Term = at(node, { kind: 'import', from: segments.slice(0, -1).join('.') });
  return [assign(node, name, name === EVERYTHING ? all : pathTerm(node, segments.join('::')), 'variable')];
}

/** A struct or an enum. A struct around one value is that value's type under a new name. */
function typeItem({ node, marks }: Attributed, it: Translator): Statement[] {
  const membersOf = (list: Node): Field[] =>
    attributed(list, it).flatMap(({ node: each, isTest, marks, comment }) =>
      isTest
        ? []
        : field(each, nameIn(each), { marks, comment, type: it.optional(each.field('type')) ?? shapeOf(each) }),
    );
  const shapeOf = (owner: Node, marks?: Term[]): Term | undefined => {
    const body = owner.field('body');
    if (body?.kind() === 'enum_variant_list')
      return at(owner, { kind: 'struct', fields: [], variants: membersOf(body), marks });
    if (body?.kind() === 'field_declaration_list') return at(owner, { kind: 'struct', fields: membersOf(body), marks });
    const types = body?.fieldChildren('type');
    return types && (types.length === 1 ? it.term(types[0]) : other(owner));
  };
  const [name, type] = [nameIn(node), shapeOf(node, marks) ?? other(node)];
  const derives = hasMark({ marks }, 'derive.Default') || hasMark({ marks }, 'derive.SmartDefault');
  return [at(node, { kind: 'type', name, type, marks }), ...(derives ? [derivedDefault(node, name, type)] : [])];
}

/** The function that `derive(Default)` writes. */
function derivedDefault(place: Place, name: string, type: Term): Statement {
  const zero = (where: Place): Term => call(where, path(where, ['Default', 'default']));
  const whole = ({ fields, variants }: Struct): Term => {
    if (variants) return path(place, [name, variants.find((each) => hasMark(each, 'default'))?.name ?? '']);
    const entries = fields.map((each) => entry(each, each.name, marksOf(each).get('default')?.[0] ?? zero(each)));
    return at(place, { kind: 'record', type: named(place, name), entries });
  };
  const body = [returned(type.kind === 'struct' ? whole(type) : zero(place))];
  const results = [field(place, '', { type: type.kind === 'struct' ? named(place, name) : type })];
  return assign(place, `${name}.default`, at(place, { kind: 'function', parameters: [], results, body }), 'variable');
}
