import { numberLiteral, unescaped } from '../../literal.js';
import { fieldText, partsOf } from '../../syntax.js';
import type { Assignment, Entry, Field, Statement, Term } from '../../terms.js';
import {
  assign,
  at,
  EVERYTHING,
  literal,
  named,
  operation,
  other,
  pathOf,
  possibly,
  stringOf,
  text,
  word,
} from '../../terms.js';
import { first, indexOf, inner, list, operator, SHARED, switchStatement } from '../shared-syntax.js';
import { call, entry, field, fieldOf, member, type Node, Translator } from '../translator.js';

export const WHOLE = 'module.exports';
/** It holds what a pattern takes apart. */
export const PATTERN = '(pattern)';

export const it: Translator = new Translator(SHARED, {
  operators: { '||=': 'or' },
  terms: {
    'shorthand_property_identifier shorthand_property_identifier_pattern': (node) => named(node, node.text()),
    number: (node) => literal(node, numberLiteral(node.text(), node.text().endsWith('n'))),
    undefined: (node) => word(node, 'undefined'),
    string: (node) => text(node, unescaped(node.text().slice(1, -1))),
    template_string: (node) => it.string(node, /substitution/),
    member_expression: (node) => {
      const [of, name = ''] = [it.field(node, 'object'), fieldText(node, 'property')];
      const owner = of.kind === 'name' ? of.name : '';
      if (owner === 'exports' || owner === WHOLE) return named(node, name);
      return `${owner}.${name}` === WHOLE ? named(node, WHOLE) : member(node, of, name);
    },
    subscript_expression: indexOf('object', 'index'),
    'new_expression call_expression': (node) => {
      const [callee, given] = [it.term(fieldOf(node, 'function', 'constructor')), it.terms(node.field('arguments'))];
      const from = pathOf(callee) === 'require' && stringOf(given[0])?.replace(/^node:/, '');
      if (given[0] && pathOf(callee) === 'Object.freeze') return given[0];
      return from ? at(node, { kind: 'import', from }) : call(node, callee, given);
    },
    array: list,
    object: (node) => at(node, { kind: 'record', entries: partsOf(node).map(property) }),
    spread_element: operator('...'),
    'as_expression await_expression non_null_expression satisfies_expression': first,
    'template_substitution computed_property_name': first,
    type_assertion: inner,
    unary_expression: (node) => {
      const written = fieldText(node, 'operator');
      return written === 'void' ? word(node, 'undefined') : operator(it.operator(written))(node, it);
    },
    'arrow_function function_expression method_definition': func,
    class: struct,
  },
  statements: {
    statement_block: (node) => ({ kind: 'block', body: partsOf(node).flatMap(it.statements) }),
    'lexical_declaration variable_declaration': (node) =>
      partsOf(node).flatMap((each) => {
        const value = each.field('value') ? as(fieldText(each, 'name'), each.field('value')) : word(each, 'undefined');
        return bound(each, each.field('name'), value, node.text().startsWith('const') ? 'constant' : 'variable');
      }),
    'function_declaration generator_function_declaration': (node) =>
      assign(node, fieldText(node, 'name') ?? '', func(node), 'constant'),
    'class_declaration abstract_class_declaration enum_declaration': (node) =>
      at(node, { kind: 'type', name: fieldText(node, 'name') ?? '', type: struct(node) }),
    assignment_expression: (node) =>
      bound(node, node.field('left'), as(fieldText(node, 'left')?.split('.').pop(), node.field('right'))),
    'import_statement export_statement': linked,
    switch_statement: (node) => {
      const caseOf = (each: Node) => ({ values: each.fieldChildren('value'), body: each.fieldChildren('body') });
      return switchStatement(node.field('value'), partsOf(node.field('body')).map(caseOf), it);
    },
    for_in_statement: (node) => {
      const item = named(node, PATTERN);
      const body = [...bound(node, node.field('left'), item, 'variable'), ...it.statements(node.field('body'))];
      return { kind: 'loop', over: it.field(node, 'right'), item, body };
    },
    for_statement: (node) => {
      const counter = (each: Statement) => (each.kind === 'assign' ? { ...each, values: [other(node)] } : each);
      const counters = it.statements(node.field('initializer')).map(counter);
      return { kind: 'loop', body: [...counters, ...it.statements(node.field('body'))] };
    },
    catch_clause: (node) => possibly(node, it.statements(node.field('body'))),
    'interface_declaration type_alias_declaration ambient_declaration internal_module module function_signature':
      () => [],
  },
});

/** A function is known by the name that it is assigned to. */
function as(name: string | undefined, node: Node | null): Term {
  const value = it.term(node);
  return value.kind === 'function' && name ? { ...value, name } : value;
}

/** Gives a name, or each name of a pattern, its part of the value. */
function bound(place: Node, target: Node | null, value: Term, declares?: Assignment['declares']): Statement[] {
  const kind = target?.kind() ?? '';
  if (!target || kind === 'rest_pattern') return [];
  if (kind.endsWith('assignment_pattern'))
    return bound(place, target.field('left'), operation(target, '??', value, it.field(target, 'right')), declares);
  if (kind !== 'object_pattern' && kind !== 'array_pattern') return [assign(place, it.term(target), value, declares)];
  const isPlain = value.kind === 'import' || pathOf(value) !== undefined;
  const of = isPlain ? value : named(target, PATTERN);
  const parts = partsOf(target).flatMap((part, index) => {
    const item: Term =
      kind === 'object_pattern'
        ? member(part, of, (fieldOf(part, 'key', 'left') ?? part).text())
        : at(part, { kind: 'index', of, given: [literal(part, { kind: 'number', number: index })] });
    return bound(part, part.field('value') ?? part, item, declares);
  });
  return isPlain ? parts : [assign(place, of, value, 'variable'), ...parts];
}

/** An import or an export. */
function linked(node: Node): Statement[] {
  const [declaration, value] = [node.field('declaration'), node.field('value')];
  if (declaration || value) {
    const own = it.statements(declaration);
    const result = it.optional(value) ?? named(node, fieldText(declaration, 'name') ?? '');
    return /^export default/.test(node.text()) ? [...own, assign(node, 'default', result, 'variable')] : own;
  }
  const from = stringOf(it.optional(node.field('source')))?.replace(/^node:/, '');
  const link = (place: Node, alias: string, name?: string): Statement =>
    assign(place, alias, from ? at(place, { kind: 'import', from, name }) : named(place, name ?? ''), 'variable');
  if (/^export\s*\*\s*from/.test(node.text())) return [link(node, EVERYTHING)];
  const links = (part: Node): Statement | Statement[] => {
    if (part.kind() === 'identifier') return link(part, part.text(), 'default');
    if (part.kind().startsWith('namespace_')) return link(part, part.text().replace(/^\*\s*as\s+/, ''));
    if (/^(named_imports|(im|ex)port_clause)$/.test(part.kind())) return partsOf(part).flatMap(links);
    const [name, alias] = [fieldText(part, 'name'), fieldText(part, 'alias')];
    return name && (from || alias) ? link(part, alias ?? name, name) : [];
  };
  return partsOf(node).flatMap(links);
}

function property(node: Node): Entry {
  if (node.kind() === 'spread_element') return entry(node, undefined, it.term(node));
  const written = fieldOf(node, 'key', 'name') ?? node;
  const key = written.kind().endsWith('identifier') ? written.text() : it.term(written);
  return entry(node, stringOf(key) ?? key, as(stringOf(key), node.field('value') ?? node));
}

function func(node: Node): Term {
  const single = node.field('parameter');
  const patterns: Statement[] = [];
  const parameters = (single ? [single] : partsOf(node.field('parameters'))).map((each, index): Field => {
    const target = fieldOf(each, 'pattern', 'left') ?? each;
    const isPattern = /^(object|array)_pattern$/.test(target.kind());
    const name = isPattern ? `(${index})` : target.text().replace('...', '');
    if (isPattern) patterns.push(...bound(each, target, named(each, name), 'variable'));
    const rest = target.kind() === 'rest_pattern' ? 'list' : undefined;
    return field(each, name, { value: it.optional(fieldOf(each, 'value', 'right')), rest });
  });
  return { ...it.func(node, fieldText(node, 'name') ?? '', parameters, node.field('body')), patterns };
}

function struct(node: Node): Term {
  const members = partsOf(node.field('body')).map((each): Field => {
    const name = (fieldOf(each, 'name', 'property') ?? each).text();
    const written = each.kind() === 'method_definition' ? each : each.field('value');
    const marks = each.fieldChildren('decorator').map((mark) => first(mark, it));
    return field(each, name, { value: written ? as(name, written) : undefined, marks });
  });
  if (node.kind() === 'enum_declaration') {
    const [fields, variants] = [members.filter(({ value }) => value), members.filter(({ value }) => !value)];
    return at(node, { kind: 'struct', fields, variants });
  }
  const base = /^[^{]*?\bextends ([\w$]+)/.exec(node.text())?.[1];
  return at(node, { kind: 'struct', fields: members, bases: base ? [named(node, base)] : [], isClass: true });
}
