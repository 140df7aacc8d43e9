import { bodyOf } from '../../language.js';
import { numberLiteral, unescaped } from '../../literal.js';
import { fieldText, partsOf } from '../../syntax.js';
import type { Arm, Entry, Field, Statement, Term } from '../../terms.js';
import { assign, at, literal, named, operation, other, RESULT, text, word } from '../../terms.js';
import { first, list, operator, SHARED } from '../shared-syntax.js';
import { call, entry, field, giving, member, type Node, returned, Translator } from '../translator.js';
import { called } from './attributes.js';
import { ITEMS, itemsIn, nameIn, pathTerm } from './items.js';

export const CONTINUATION = /\\\r?\n\s*/g;
const SUBJECT = '(subject)';

export function statements(node: Node | null, isBody: boolean): Statement[] {
  const all = node?.kind() === 'block' ? itemsIn(node, it) : it.statements(node);
  return isBody ? giving(all, returned) : all;
}

export const it: Translator = new Translator(SHARED, ITEMS, {
  terms: {
    'integer_literal float_literal': (node) =>
      literal(node, numberLiteral(node.text(), node.kind() === 'integer_literal' && !/^[\d_]+f/.test(node.text()))),
    'string_literal char_literal': (node) =>
      text(node, unescaped(node.text().replace(/^[bc]/, '').slice(1, -1).replace(CONTINUATION, ''))),
    raw_string_literal: (node) => text(node, node.text().replace(/^[bc]?r(#*)"(.*)"\1$/s, '$2')),
    'self identifier scoped_identifier scoped_type_identifier': (node) =>
      node.text() === 'None' ? word(node, 'None') : pathTerm(node, node.text()),
    field_expression: (node) => member(node, it.field(node, 'value'), nameIn(node, 'field')),
    'generic_function try_expression await_expression': first,
    reference_expression: (node) => it.field(node, 'value'),
    type_cast_expression: (node) => {
      const value = it.field(node, 'value');
      // A cast to a narrower type can change the value.
      const isWide = /^([iu](32|64|128|size)|f64)$/.test(fieldText(node, 'type') ?? '');
      return isWide ? call(node, it.field(node, 'type'), [value]) : other(node, [value]);
    },
    unary_expression: (node) => operator(it.operator(node.text()[0]))(node, it),
    'array_expression tuple_expression': (node) => (node.field('length') ? other(node) : list(node, it)),
    call_expression: (node) => {
      const callee = it.field(node, 'function');
      return callee.kind === 'member' && /^is_(some|ok|none|err)$/.test(callee.name)
        ? operation(node, /some|ok/.test(callee.name) ? '!=' : '==', callee.of, word(node, 'None'))
        : call(node, callee, it.terms(node.field('arguments')));
    },
    macro_invocation: macro,
    struct_expression: (node) => {
      const entries = partsOf(node.field('body'), /initializer$/).map(initializer);
      return at(node, { kind: 'record', type: it.field(node, 'name'), entries });
    },
    closure_expression: func,
    'block unsafe_block async_block if_expression match_expression': (node) =>
      at(node, { kind: 'block', body: giving(it.statements(node), (value) => assign(value, RESULT, value)) }),
  },
  statements: {
    block: (node) => ({ kind: 'block', body: itemsIn(node, it) }),
    'unsafe_block async_block': (node) => it.statements(partsOf(node)[0]),
    function_item: (node) => assign(node, nameIn(node), func(node), 'constant'),
    let_declaration: (node) => {
      const [value, alternative] = [it.field(node, 'value'), node.field('alternative')];
      const held = alternative ? named(node, SUBJECT) : value;
      const { condition, body } = matching(node.field('pattern'), held, it.optional(node.field('type')));
      if (!alternative || !condition) return body.length > 0 ? body : { kind: 'term', term: value };
      const failing = { condition: operation(node, 'not', condition), body: statements(alternative, false) };
      return [assign(node, held, value, 'variable'), ...body, { kind: 'choice', arms: [failing] }];
    },
    compound_assignment_expr: (node) => it.assignment(node),
    'break_expression continue_expression': () => ({ kind: 'leave' }),
    if_expression: (node) => {
      const test = node.field('condition') ?? node;
      const [yes, no] = [
        statements(node.field('consequence'), false),
        { body: it.statements(node.field('alternative')) },
      ];
      if (test.kind() === 'let_condition') return choice(test, [arm(test, yes), no]);
      const lets = test.kind() === 'let_chain' ? partsOf(test) : [];
      const names = lets.flatMap((each) => matching(each.field('pattern'), other(each)).body);
      return { kind: 'choice', arms: [{ condition: it.term(test), body: [...names, ...yes] }, no] };
    },
    match_expression: (node) => {
      const arms = partsOf(node.field('body')).map((each) => arm(each, it.statements(each.field('value'))));
      return choice(node, arms);
    },
    for_expression: (node) => {
      const item = named(node, '(item)');
      const body = [...matching(node.field('pattern'), item).body, ...statements(node.field('body'), false)];
      return { kind: 'loop', over: it.field(node, 'value'), item, body };
    },
    'while_expression loop_expression': (node) => [
      { kind: 'loop', body: statements(node.field('body'), false) },
      { kind: 'term', term: other(node) },
    ],
    macro_invocation: (node) => {
      if (/^(\w+::)?(panic|bail|unreachable|todo)$/.test(fieldText(node, 'macro') ?? '')) return { kind: 'throw' };
      // What a macro makes of its tokens is not known, but a name that is declared there is not missing.
      const code = node.text().replace(/"(?:[^"\\]|\\.)*"|\/\/.*/g, '');
      const names = [...code.matchAll(/\b(?:const|static(?:\s+ref)?|fn)\s+(\w+)\s*[:(]/g)];
      const declared = names.map(([, name = '']) => assign(node, name, other(node), 'constant'));
      return [...declared, { kind: 'term', term: macro(node) }];
    },
  },
});

/** The arms of a `match` or an `if let`, which are tried on the node's value. */
function choice(node: Node, arms: Arm[]): Statement {
  return {
    kind: 'block',
    body: [assign(node, SUBJECT, it.field(node, 'value'), 'variable'), { kind: 'choice', arms }],
  };
}

function arm(node: Node, body: Statement[]): Arm {
  const own = matching(node.field('pattern'), named(node, SUBJECT));
  return { condition: own.condition, body: [...own.body, ...body] };
}

/** When a pattern fits a value, and what it binds. An error counts as nothing. */
function matching(pattern: Node | null | undefined, subject: Term, type?: Term): Arm {
  if (!pattern || pattern.text() === '_') return { body: [] };
  const [kind, written] = [pattern.kind(), pattern.text()];
  const binding = (target: Term): Arm => ({ body: [{ ...assign(pattern, target, subject, 'variable'), type }] });
  if (kind === 'identifier' && !/^[A-Z]/.test(written)) return binding(named(pattern, written));
  const [first, second] = partsOf(pattern);
  const nothing = (sign: string): Term => operation(pattern, sign, subject, word(pattern, 'None'));
  if (kind === 'match_pattern') {
    const own = matching(written.startsWith('_ ') ? undefined : first, subject);
    const guarded = operation(pattern, 'and', own.condition ?? other(pattern), other(pattern));
    return pattern.field('condition') ? { ...own, condition: guarded } : own;
  }
  if (/^(None$|Err\()/.test(written)) return { condition: nothing('=='), body: matching(second, other(pattern)).body };
  if (/^(Some|Ok)\(/.test(written) && kind !== 'or_pattern') {
    const { condition, body } = matching(second, subject);
    return { condition: condition ? operation(pattern, 'and', nothing('!='), condition) : nothing('!='), body };
  }
  if (/^(mut|ref|reference)_pattern$/.test(kind)) return matching(second ?? first, subject, type);
  if (/identifier$|_literal$/.test(kind))
    return { condition: operation(pattern, '==', subject, it.term(pattern)), body: [] };
  if (/^\((?:(?!true|false)[a-z]\w*(, |\)$))+$/.test(written)) return binding(list(pattern, it));
  const names = pattern
    .ofKind('identifier', 'shorthand_field_identifier')
    .filter((each) => /^[^A-Z]/.test(each.text()));
  const unknowns = names.map((each) => assign(each, each.text(), other(each), 'variable'));
  return { condition: other(pattern), body: [{ kind: 'term', term: subject }, ...unknowns] };
}

/** The arguments of most macros are not worth a parse, so those are given as one text. */
function macro(node: Node): Term {
  const [name = '', tokens = node] = [fieldText(node, 'macro')?.split('::').pop(), partsOf(node).at(-1)];
  const isParsed = /^(vec|format|concat)$/.test(name) && !tokens.children().some((token) => token.kind() === ';');
  const given = isParsed ? called(name, tokens, it).given : [text(tokens, tokens.text())];
  if (!isParsed || name === 'format') return call(node, named(node, `${name}!`), given);
  return name === 'vec' ? at(node, { kind: 'list', items: given }) : operation(node, 'text', ...given);
}

function initializer(node: Node): Entry {
  const last = partsOf(node).at(-1) ?? node;
  if (node.kind() === 'base_field_initializer') return entry(node, undefined, operation(node, '...', it.term(last)));
  return entry(node, nameIn(node, 'field') || last.text().replace(/^r#/, ''), it.term(last));
}

function func(node: Node): Term {
  const parameters = partsOf(node.field('parameters'), /^(?!self_parameter|attribute_item)/).map((each): Field => {
    const name = /\w+$/.exec(fieldText(each, 'pattern') ?? each.text())?.[0] ?? '';
    return field(each, name, { type: it.optional(each.field('type')) });
  });
  const [block, result] = [node.field('body'), node.field('return_type')];
  const results = result ? [field(result, '', { type: it.term(result) })] : [];
  const body = block?.kind() === 'block' ? bodyOf(block, statements) : statements(block, true);
  return at(node, { kind: 'function', name: fieldText(node, 'name'), parameters, results, body });
}
