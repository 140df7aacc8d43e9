import { bodyOf } from '../../language.js';
import { unescaped } from '../../literal.js';
import { fieldText, partsOf } from '../../syntax.js';
import type { Arm, Assignment, Entry, Field, Func, Statement, Term } from '../../terms.js';
import {
  assign,
  at,
  cases,
  lastName,
  literal,
  named,
  operation,
  other,
  path,
  pathOf,
  stringOf,
  text,
  word,
} from '../../terms.js';
import { binary, first, indexOf, memberOf, operator, SHARED } from '../shared-syntax.js';
import { call, entry, field, type Node, number, Translator } from '../translator.js';

/** A longer chain of operators is generated, and may nest deeper than the stack. */
const MAX_OPERATION_CHARS = 3000;

// Go writes an expression and a type alike, so both are terms.
export const it: Translator = new Translator(SHARED, {
  terms: {
    // The grammar gives a name for these words too, where it expects a type, as in `new(true)`.
    'identifier type_identifier iota true false nil': (node) =>
      (/^(true|false|nil)$/.test(node.text()) ? word : named)(node, node.text()),
    'int_literal float_literal': (node) => number(node, node.text().replace(/^0o/, '0')),
    'rune_literal interpreted_string_literal': (node) => text(node, unescaped(node.text().slice(1, -1))),
    raw_string_literal: (node) => text(node, node.text().slice(1, -1)),
    // Each look at a node takes time, so a plain path is taken from its text.
    'selector_expression qualified_type': (node) =>
      /^[\w.]+$/.test(node.text()) ? path(node, node.text().split('.')) : memberOf('operand', 'field')(node, it),
    index_expression: indexOf('operand', 'index'),
    call_expression: (node) => call(node, it.field(node, 'function'), it.terms(node.field('arguments'))),
    type_conversion_expression: (node) => call(node, it.field(node, 'type'), [it.field(node, 'operand')]),
    composite_literal: (node) =>
      at(node, { kind: 'record', type: it.field(node, 'type'), entries: partsOf(node.field('body')).map(entryOf) }),
    literal_value: (node) => at(node, { kind: 'record', entries: partsOf(node).map(entryOf) }),
    pointer_type: operator('*'),
    variadic_argument: operator('...'),
    unary_expression: (node) => operator(it.operator(fieldText(node, 'operator')?.replace('&', '*')))(node, it),
    binary_expression: (node) => (node.end - node.start > MAX_OPERATION_CHARS ? other(node) : binary(node, it)),
    'parenthesized_type literal_element generic_type type_instantiation_expression type_assertion_expression': first,
    'slice_type array_type implicit_length_array_type': (node) => holding(node, '[]', it.field(node, 'element')),
    map_type: (node) => holding(node, 'map', it.field(node, 'key'), it.field(node, 'value')),
    struct_type: (node) => at(node, { kind: 'struct', fields: fieldsOf(partsOf(node)[0]) }),
    'function_type interface_type channel_type': (node) => other(node),
    func_literal: funcOf,
  },
  statements: {
    block: (node) => ({ kind: 'block', body: statementsIn(node) }),
    'labeled_statement goto_statement': statementsIn,
    'function_declaration method_declaration': (node) => {
      const func = funcOf(node);
      return assign(node, [pathOf(func.receiver?.type) ?? [], func.name].flat().join('.'), func, 'variable');
    },
    'type_spec type_alias': (node) => {
      const [name = '', type] = [fieldText(node, 'name'), it.field(node, 'type')];
      return at(node, { kind: 'type', name, type, isAlias: node.kind() === 'type_alias' });
    },
    var_spec: (node) => specification(node, node, 'variable'),
    const_declaration: constants,
    'short_var_declaration assignment_statement': (node) => {
      const [targets, given] = [it.terms(node.field('left')), it.terms(node.field('right'))];
      const written = fieldText(node, 'operator');
      const values = written && written !== '=' ? [operation(node, written.slice(0, -1), ...targets, ...given)] : given;
      return at(node, { kind: 'assign', targets, values, declares: written ? undefined : 'variable' });
    },
    'inc_statement dec_statement': (node) => assign(node, first(node, it), other(node)),
    return_statement: (node) => ({ kind: 'return', values: it.terms(partsOf(node)[0]) }),
    if_statement: (node) => initialized(node, { kind: 'choice', arms: armsOf(node) }),
    'expression_switch_statement type_switch_statement select_statement': (node) => {
      const all = partsOf(node, /_case$/).map((each) => ({
        values: /^(type|communication)_/.test(each.kind()) ? [other(each)] : it.terms(each.field('value')),
        body: partsOf(each, /^statement_list$|_(statement|declaration)$/).flatMap(it.statements),
      }));
      return initialized(node, cases(it.optional(node.field('value')), all));
    },
    for_statement: (node) => {
      const [range] = partsOf(node, /^range_clause$/);
      const [key, item] = it.terms((range ?? partsOf(node)[0]?.field('initializer'))?.field('left'));
      return {
        kind: 'loop',
        over: it.optional(range?.field('right')),
        key,
        item,
        body: statementsIn(node.field('body')),
      };
    },
  },
});

export function statementsIn(block: Node | null): Statement[] {
  return partsOf(block).flatMap(it.statements);
}

/** An `if` or a `switch` may start with a statement, whose names only it can see. */
function initialized(node: Node, choice: Statement): Statement {
  return { kind: 'block', body: [...it.statements(node.field('initializer')), choice] };
}

function armsOf(node: Node): Arm[] {
  const arm = { condition: it.field(node, 'condition'), body: statementsIn(node.field('consequence')) };
  const next = node.field('alternative');
  if (next?.kind() === 'if_statement' && !next.field('initializer')) return [arm, ...armsOf(next)];
  return next ? [arm, { body: it.statements(next) }] : [arm];
}

function specification(node: Node, source: Node, declares: Assignment['declares']): Assignment {
  const [targets, values] = [namesOf(node).map((name) => named(node, name)), it.terms(source.field('value'))];
  return at(node, { kind: 'assign', declares, targets, values, type: it.optional(source.field('type')) });
}

/**
 * A constant without a value repeats the expression of the one before it. Numbers that only count the members of an
 * enum are not what a user types, so `iota` has a value only where it is shifted to give sizes.
 */
function constants(group: Node): Statement[] {
  let source = group;
  return partsOf(group).map((node, place) => {
    if (node.field('value')) source = node;
    const counted = (each: Term): Term => {
      if (each.kind === 'operation') return { ...each, operands: each.operands.map(counted) };
      return pathOf(each) === 'iota' ? literal(each, { kind: 'number', number: BigInt(place) }) : each;
    };
    const made = specification(node, source, 'constant');
    const isShift = (each: Term): boolean => each.kind === 'operation' && each.operator === '<<';
    return { ...made, values: made.values.map((each) => (isShift(each) ? counted(each) : each)) };
  });
}

function holding(node: Node, container: string, ...given: Term[]): Term {
  return at(node, { kind: 'index', of: named(node, container), given });
}

function entryOf(node: Node): Entry {
  const [key, value = other(node)] = node.kind() === 'keyed_element' ? it.terms(node) : [undefined, it.term(node)];
  return entry(node, key?.kind === 'name' ? key.name : key, value);
}

function funcOf(node: Node): Func {
  const [result, body] = [node.field('result'), node.field('body')];
  const isBare = result && result.kind() !== 'parameter_list';
  return at(node, {
    kind: 'function',
    name: fieldText(node, 'name'),
    receiver: parametersOf(node.field('receiver'))[0],
    parameters: parametersOf(node.field('parameters')),
    results: isBare ? [field(result, '', { type: it.term(result) })] : parametersOf(result),
    body: body ? bodyOf(body, statementsIn) : [],
  });
}

function parametersOf(list: Node | null): Field[] {
  return partsOf(list).flatMap((node) => {
    const rest = node.kind() === 'variadic_parameter_declaration' ? 'list' : undefined;
    const [names, written] = [namesOf(node), it.field(node, 'type')];
    const type = rest ? holding(node, '[]', written) : written;
    return (names.length > 0 ? names : ['']).map((name) => field(node, name, { type, rest }));
  });
}

function namesOf(node: Node): string[] {
  return node.fieldChildren('name').flatMap((each) => (each.isNamed() ? each.text() : []));
}

function fieldsOf(list: Node | undefined): Field[] {
  const fields: Field[] = [];
  let [comments, lastLine] = [[] as string[], -1];
  for (const node of list?.namedChildren() ?? []) {
    if (node.kind() === 'comment') {
      const [words, last] = [node.text().replace(/^\/[/*]\s*|\s*\*\/$/g, ''), fields.at(-1)];
      if (last && node.line === lastLine) last.comment ??= words;
      else comments.push(words);
      continue;
    }
    const [names, type] = [namesOf(node), it.field(node, 'type')];
    const common = { type, marks: tagsOf(node), comment: comments.join(' ').replace(/\s+/g, ' ').trim() || undefined };
    for (const name of names) fields.push(field(node, name, common));
    if (names.length === 0) fields.push(field(node, lastName(type), { ...common, isEmbedded: true }));
    [comments, lastLine] = [[], node.lastLine];
  }
  return fields;
}

/** The tag `yaml:"a"` is the mark `yaml("a")`. */
function tagsOf(node: Node): Term[] {
  const tags = (stringOf(it.field(node, 'tag')) ?? '').matchAll(/([^\s:",]+):"((?:[^"\\]|\\.)*)"/g);
  return Array.from(tags, ([, name = '', quoted = '']) =>
    call(node, named(node, name), [text(node, unescaped(quoted))]),
  );
}
