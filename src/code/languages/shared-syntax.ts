import { unescaped } from '../literal.js';
import { partsOf } from '../syntax.js';
import {
  type Arm,
  assign,
  at,
  cases as casesOf,
  conditional,
  named,
  operation,
  other,
  possibly,
  RESULT,
  type Statement,
  type Term,
  text,
  word,
} from '../terms.js';
import { fieldOf, member, type Node, number, type Rule, type Syntax, type Translator } from './translator.js';

// Most grammars give what their languages share the same names.

/** `a.b`, by the fields that hold `a` and `b`. */
export function memberOf(of: string, name: string): Rule {
  return (node, it) => member(node, it.field(node, of), node.field(name)?.text() ?? '');
}

/** `a[b]`, by the fields that hold `a` and `b`. */
export function indexOf(of: string, given: string): Rule {
  return (node, it) =>
    at(node, { kind: 'index', of: it.field(node, of), given: node.fieldChildren(given).map(it.term) });
}

/** An operator, whose operands are all the parts of the node. */
export function operator(name: string): Rule {
  return (node, it) => operation(node, name, ...it.terms(node));
}

export const list: Rule = (node, it) => at(node, { kind: 'list', items: it.terms(node) });
export const first: Rule = (node, it) => it.term(partsOf(node)[0]);

export function binary(node: Node, it: Translator, own: Record<string, string> = {}): Term {
  const written = node.field('operator')?.text() ?? '';
  const operator = own[written] ?? it.operator(written);
  const [left, right] = [it.term(node.field('left')), it.term(node.field('right'))];
  // `null == a` is `a == null`.
  const isTurned = /^[=!]=$/.test(operator) && left.kind === 'literal';
  return isTurned ? operation(node, operator, right, left) : operation(node, operator, left, right);
}

function unary(node: Node, it: Translator): Term {
  const operand = it.term(partsOf(node).at(-1));
  const operator = node.child(0)?.text() ?? '';
  if (/^(!|not|-|\+)$/.test(operator)) return operation(node, it.operator(operator), operand);
  // These only tell the compiler that a value is there, or keep a warning quiet.
  return operator === '@' || node.text().endsWith('!') ? operand : other(node, [operand]);
}

export function inner(node: Node, it: Translator): Term {
  return it.term(partsOf(node).at(-1));
}

/** An arm is a block already. */
function unwrapped(body: Statement[]): Statement[] {
  return body.length === 1 && body[0]?.kind === 'block' ? body[0].body : body;
}

/** An `if` with its `else if`s, as one list. */
function armsOf(node: Node, it: Translator): Arm[] {
  const arms: Arm[] = [];
  const waiting = [node];
  for (let each = waiting.shift(); each; each = waiting.shift()) {
    const [only, more] = each.kind() === 'else_clause' ? partsOf(each) : [];
    if (only?.kind() === 'if_statement' && !more) waiting.unshift(only);
    else if (!/^(if_statement|else_if_clause|elif_clause|if|elsif|if_modifier)$/.test(each.kind()))
      arms.push({ body: unwrapped(it.statements(each)) });
    else {
      const body = unwrapped(it.statements(fieldOf(each, 'consequence', 'body')));
      arms.push({ condition: it.term(each.field('condition')), body });
      waiting.unshift(...each.fieldChildren('alternative'));
    }
  }
  return arms;
}

export interface Case {
  values: Node[];
  body: Node[];
}

/** A `switch`, in which a case with no code of its own falls through to the next. `gives` makes it a value. */
export function switchStatement(
  subject: Node | null | undefined,
  cases: Case[],
  it: Translator,
  gives = false,
): Statement {
  let shared: Node[] = [];
  const joined = cases.flatMap(({ values, body }) => {
    shared = [...shared, ...values];
    if (body.length === 0) return [];
    const terms = values.length === 0 ? [] : shared.map(it.term);
    shared = [];
    const all = gives ? body.map((each) => assign(each, RESULT, it.term(each))) : body.flatMap(it.statements);
    return { values: terms, body: all.at(-1)?.kind === 'leave' ? all.slice(0, -1) : all };
  });
  return casesOf(it.term(subject), joined);
}

export function loop(
  it: Translator,
  item: Node | null | undefined,
  over: Node | null | undefined,
  body: Node | null | undefined,
): Statement {
  return {
    kind: 'loop',
    item: item ? named(item, item.text()) : undefined,
    over: it.optional(over),
    body: it.statements(body),
  };
}

export const SHARED: Syntax = {
  operators: { '&&': 'and', '||': 'or', '!': 'not', '===': '==', '!==': '!=', '?:': '??', '||=': '??', '.=': 'text' },
  terms: {
    'identifier type_identifier field_identifier namespace_identifier name constant': (node) =>
      named(node, node.text()),
    'integral_type floating_point_type boolean_type primitive_type predefined_type': (node) => named(node, node.text()),
    'this self': (node) => named(node, 'this'),
    'true false boolean boolean_literal': (node) => word(node, node.text().toLowerCase()),
    'null null_literal nil': (node) => word(node, 'null'),
    'number_literal float_literal integer_literal real_literal integer float': (node) => number(node),
    'char_literal character_literal': (node) => text(node, unescaped(node.text().replace(/^\w*'|'$/g, ''))),
    string_literal: (node, it) => it.string(node, /interpolation/),
    'parenthesized_expression condition_clause parenthesized_statements': inner,
    cast_expression: (node, it) => it.term(node.field('value')),
    'binary_expression binary': (node, it) => binary(node, it),
    'unary_expression unary unary_op_expression prefix_unary_expression postfix_unary_expression': unary,
    'ternary_expression conditional_expression conditional': (node, it) => {
      const [condition, yes] = [it.term(node.field('condition')), fieldOf(node, 'consequence', 'body')];
      const no = it.term(node.field('alternative'));
      return yes ? conditional(node, condition, it.term(yes), no) : operation(node, 'or', condition, no);
    },
    assignment_expression: (node, it) =>
      at(node, { kind: 'block', body: [...it.statements(node), assign(node, RESULT, it.field(node, 'left'))] }),
  },
  statements: {
    'assignment_expression augmented_assignment_expression assignment operator_assignment': (node, it) =>
      it.assignment(node),
    update_expression: (node, it) => assign(node, inner(node, it), other(node)),
    'if_statement if if_modifier': (node, it) => ({ kind: 'choice', arms: armsOf(node, it) }),
    'return_statement return_expression': (node, it) => ({ kind: 'return', values: it.terms(node) }),
    'throw_statement throw_expression goto_statement': (node, it) => [
      ...partsOf(node).flatMap(it.statements),
      { kind: 'throw' },
    ],
    'break_statement continue_statement break next': () => ({ kind: 'leave' }),
    'for_statement while_statement do_statement while until while_modifier': (node, it) => ({
      kind: 'loop',
      body: partsOf(node).flatMap(it.statements),
    }),
    'catch_clause catch_block rescue': (node, it) => {
      const body = partsOf(node, /block|compound_statement|then/).flatMap(it.statements);
      // What a handler gives is for a value that is wrong, and not for one that is left out.
      return { kind: 'choice', arms: [{ condition: word(node, 'false'), body }] };
    },
    labeled_statement: (node, it) => possibly(node, partsOf(node).flatMap(it.statements)),
    'import_declaration package_declaration package_header import using_directive namespace_use_declaration': () => [],
  },
};
