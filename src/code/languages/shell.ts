import { parseNumber } from '../builtins.js';
import type { Language } from '../language.js';
import { partsOf } from '../syntax.js';
import {
  type Arm,
  assign,
  at,
  cases,
  named,
  operation,
  other,
  RESULT,
  type Statement,
  stringOf,
  type Term,
  text,
} from '../terms.js';
import { nameOf } from './class-syntax.js';
import { modulesByName } from './shared-library.js';
import { binary, inner, list, loop } from './shared-syntax.js';
import { call, type Node, number, Translator } from './translator.js';

const NUMBER = '(number)';

/** Words that stand side by side are one. */
function joined(node: Node, parts: Term[]): Term {
  const texts = parts.map(stringOf);
  if (!texts.includes(undefined)) return text(node, texts.join(''));
  return parts.length === 1 && parts[0] ? parts[0] : operation(node, 'text', ...parts);
}

/** `${NAME:-x}` is the variable or else x, and `${NAME:=x}` also assigns that. */
function expansionOf(node: Node): Term {
  const [name, ...rest] = partsOf(node);
  const operator = node.field('operator')?.text();
  const variable = it.term(name);
  if (!operator || /^:?\?$/.test(operator)) return variable;
  if (!/^:?[-=]$/.test(operator)) return other(node, [variable]);
  const value = operation(node, 'or', variable, joined(node, rest.map(it.term)));
  return operator.endsWith('=')
    ? at(node, { kind: 'block', body: [assign(node, variable, value), assign(node, RESULT, variable)] })
    : value;
}

/** Every value is a text, and counts as a number only in `$(( ))`. */
function arithmetic(node: Node): Term {
  const parts = partsOf(node);
  if (node.kind() === 'number') return number(node);
  if (node.kind() === 'parenthesized_expression' && parts[0]) return arithmetic(parts[0]);
  if (node.kind() === 'binary_expression')
    return operation(node, node.field('operator')?.text() ?? '', ...parts.map(arithmetic));
  const operand =
    node.kind() === 'word'
      ? named(node, node.text())
      : it.term(node.kind() === 'arithmetic_expansion' ? undefined : node);
  return call(node, named(node, NUMBER), [operand]);
}

function armOf(node: Node): Arm {
  const [test, ...body] = partsOf(node, /^(?!el(if|se)_clause)/);
  return node.kind() === 'else_clause'
    ? { body: partsOf(node).flatMap(it.statements) }
    : { condition: it.term(test), body: body.flatMap(it.statements) };
}

const it: Translator = new Translator({
  terms: {
    variable_name: (node) => named(node, node.text()),
    'word extglob_pattern': (node) => text(node, node.text().replace(/\\(.)/g, '$1')),
    string_content: (node) => text(node, node.text().replace(/\\(["\\$`])/g, '$1')),
    raw_string: (node) => text(node, node.text().slice(1, -1)),
    number: (node) => text(node, node.text()),
    arithmetic_expansion: (node) => arithmetic(partsOf(node)[0] ?? node),
    'string concatenation': (node) => joined(node, it.terms(node)),
    'simple_expansion parenthesized_expression test_command command_name': inner,
    expansion: expansionOf,
    array: list,
    binary_expression: (node) => binary(node, it, { '=': '==' }),
    unary_expression: (node) => {
      const operator = node.field('operator')?.text() ?? '';
      if (operator === '-n') return inner(node, it);
      return /^(-z|!)$/.test(operator) ? operation(node, 'not', inner(node, it)) : other(node, it.terms(node));
    },
    command: (node) => call(node, named(node, nameOf(node)), node.fieldChildren('argument').map(it.term)),
  },
  statements: {
    variable_assignment: (node) => {
      const [target, given] = [it.field(node, 'name'), node.field('value')];
      const value = given ? it.term(given) : text(node, '');
      const keyword = node.parent()?.child(0)?.kind();
      const declares = keyword === 'readonly' ? 'constant' : keyword === 'local' ? 'variable' : undefined;
      return assign(node, target, node.child(1)?.kind() === '+=' ? other(node, [value]) : value, declares);
    },
    function_definition: (node) => {
      const name = nameOf(node);
      return assign(node, name, it.func(node, name, [], node.field('body')), 'constant');
    },
    if_statement: (node) => ({ kind: 'choice', arms: [node, ...partsOf(node, /^el(if|se)_clause/)].map(armOf) }),
    list: (node) => {
      const [first, second] = partsOf(node);
      const test = first?.kind() === 'test_command' ? it.term(first) : other(node);
      const condition = node.children().some((each) => each.kind() === '||') ? operation(node, 'not', test) : test;
      const before = test.kind === 'other' ? it.statements(first) : [];
      return [...before, { kind: 'choice', arms: [{ condition, body: it.statements(second) }] }];
    },
    case_statement: (node): Statement => {
      const items = partsOf(node, /^case_item$/).map((each) => {
        const values = each.fieldChildren('value');
        const body = partsOf(each).slice(values.length).flatMap(it.statements);
        return { values: values.filter((value) => value.text() !== '*').map(it.term), body };
      });
      return cases(it.field(node, 'value'), items);
    },
    for_statement: (node) => {
      const over = at(node, { kind: 'list', items: node.fieldChildren('value').map(it.term) });
      return { ...loop(it, node.field('variable'), undefined, node.field('body')), over } as Statement;
    },
    'while_statement c_style_for_statement': (node) => ({ kind: 'loop', body: partsOf(node).flatMap(it.statements) }),
  },
});

export const shell: Language = {
  name: 'bash',
  paths: /\.(ba)?sh$|(^|[/-])entrypoint$/,
  statements: it.statements,
  term: it.term,
  body: 'f() …',
  modules: (program) => modulesByName(program, /^(?:(?:export|readonly) )?(\w+)=/gm),
  runsInOrder: true,
  declaresByAssigning: true,
  assignments: /[\n;][ \t]+(?:export )?(\w+)()\+?=/g,
  types: [],
  builtins: [[/^\(number\)$/, parseNumber]],
  continuation: /\\\r?\n/g,
  contexts: ['…'],
  isSearchedWhole: true,
};
