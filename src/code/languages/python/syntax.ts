import { numberLiteral, unescaped } from '../../literal.js';
import { fieldText, partsOf } from '../../syntax.js';
import type { Field, Func, Statement, Struct, Term, TermOf } from '../../terms.js';
import {
  assign,
  at,
  conditional,
  EVERYTHING,
  literal,
  named,
  operation,
  other,
  possibly,
  RESULT,
  text,
  word,
} from '../../terms.js';
import { first, indexOf, list, memberOf, operator, SHARED } from '../shared-syntax.js';
import { call, entry, field, type Node, Translator } from '../translator.js';

const DEFINITIONS = 'function_definition class_definition decorated_definition';

export const it: Translator = new Translator(SHARED, {
  operators: { '/': '÷', is: '==', 'is not': '!=' },
  terms: {
    'integer float': (node) => literal(node, numberLiteral(node.text(), node.kind() === 'integer')),
    'true false none': (node) => word(node, node.text()),
    // In place of a default, it says that there is none.
    ellipsis: (node) => word(node, 'None'),
    string,
    concatenated_string: operator('text'),
    attribute: memberOf('object', 'attribute'),
    subscript: indexOf('value', 'subscript'),
    generic_type: (node) => at(node, { kind: 'index', of: first(node, it), given: it.terms(partsOf(node)[1]) }),
    call: (node) => {
      const [callee, given] = [it.field(node, 'function'), node.field('arguments')];
      return given?.kind() === 'argument_list' ? it.call(node, callee, given) : call(node, callee, [it.term(given)]);
    },
    'list tuple set expression_list pattern_list tuple_pattern': list,
    dictionary: (node) => {
      const pair = (each: Node) => entry(each, it.optional(each.field('key')), it.term(each.field('value') ?? each));
      return at(node, { kind: 'record', entries: partsOf(node).map(pair) });
    },
    'type await': first,
    'list_splat dictionary_splat': operator('...'),
    not_operator: operator('not'),
    union_type: operator('|'),
    'unary_operator binary_operator boolean_operator comparison_operator': (node) => {
      const [operands, written] = [it.terms(node), fieldText(node, 'operator') ?? fieldText(node, 'operators')];
      if (written === 'not in') return operation(node, 'not', operation(node, 'in', ...operands));
      return operands.length > 2 ? other(node, operands) : operation(node, it.operator(written), ...operands);
    },
    conditional_expression: (node) => {
      const [yes, condition, no] = partsOf(node);
      return conditional(node, it.term(condition), it.term(yes), it.term(no));
    },
    named_expression: (node) => {
      const name = it.field(node, 'name');
      return at(node, {
        kind: 'block',
        body: [assign(node, name, it.field(node, 'value')), assign(node, RESULT, name)],
      });
    },
    lambda: (node) => func(node),
  },
  statements: {
    assignment: (node) => {
      const right = node.field('right');
      if (right?.kind() !== 'assignment') return right ? it.assignment(node) : [];
      return [...it.statements(right), assign(node, it.field(node, 'left'), it.field(right, 'left'))];
    },
    augmented_assignment: (node) => it.assignment(node),
    [DEFINITIONS]: (node) => {
      const [name, value] = definition(node);
      return value.kind === 'struct' ? at(value, { kind: 'type', name, type: value }) : assign(value, name, value);
    },
    'import_statement import_from_statement': imports,
    raise_statement: () => ({ kind: 'throw' }),
    for_statement: (node) => {
      const body = it.statements(node.field('body'));
      return { kind: 'loop', over: it.field(node, 'right'), item: it.field(node, 'left'), body };
    },
    'except_clause case_clause': (node) => possibly(node, partsOf(node).flatMap(it.statements)),
    as_pattern: (node) => assign(node, fieldText(node, 'alias') ?? '', first(node, it)),
    string: () => [],
  },
  members: {
    expression_statement: (node) => it.members(node),
    assignment: (node) => {
      const [value, type] = [it.optional(node.field('right')), it.optional(node.field('type'))];
      return field(node, fieldText(node, 'left') ?? '', { value, type });
    },
    // A member that is assigned under a condition has the value that the whole `if` leaves it.
    if_statement: (node) =>
      [...new Set(node.ofKind('assignment').map((each) => fieldText(each, 'left') ?? ''))].map((name) => {
        const [before, after] = [assign(node, name, other(node), 'variable'), assign(node, RESULT, named(node, name))];
        return field(node, name, { value: at(node, { kind: 'block', body: [before, ...it.statements(node), after] }) });
      }),
    [DEFINITIONS]: (node) => {
      const [name, value] = definition(node);
      return field(node, name, { value });
    },
  },
});

function imports(node: Node): Statement[] {
  const from = fieldText(node, 'module_name');
  if (from && node.text().endsWith('*')) return [assign(node, EVERYTHING, at(node, { kind: 'import', from }))];
  return node.fieldChildren('name').map((each) => {
    const [path, alias] = [fieldText(each, 'name') ?? each.text(), fieldText(each, 'alias')];
    if (from) return assign(each, alias ?? path, at(each, { kind: 'import', from, name: path }));
    // `import a.b` binds `a`.
    const bound = alias ? path : path.replace(/\..*/, '');
    return assign(each, alias ?? bound, at(each, { kind: 'import', from: bound }));
  });
}

function string(node: Node): Term {
  const [, prefix = '', , content = ''] = /^(\w*)("""|'''|"|')(.*)\2$/s.exec(node.text()) ?? [];
  const hasHoles = /[ft]/i.test(prefix) && /[{}]/.test(content);
  if (!hasHoles) return text(node, /r/i.test(prefix) ? content : unescaped(content));
  return it.string(node, /interpolation/, (part) => unescaped(part.replace(/([{}])\1/g, '$1')));
}

/** A function or a class with its name. Its decorators are its marks. */
function definition(whole: Node): [name: string, value: Func | Struct] {
  const node = whole.field('definition') ?? whole;
  const [name = '', marks] = [fieldText(node, 'name'), partsOf(whole, /^decorator$/).map((each) => first(each, it))];
  if (node.kind() === 'function_definition') return [name, { ...func(node, name), marks, start: whole.start }];
  // The named arguments beside the bases of a class count as a mark.
  const head = it.call(node, named(node, 'class'), node.field('superclasses')) as TermOf<'call'>;
  const fields = it.members(node.field('body'));
  marks.push({ ...head, given: [] });
  return [name, at(node, { kind: 'struct', fields, bases: head.given, marks, isClass: true })];
}

function func(node: Node, name?: string): Func {
  const all = partsOf(node.field('parameters')).flatMap((each): Field | [] => {
    const [, stars, own] = /^(\*{0,2})(\w+)/.exec(each.text()) ?? [];
    const [value, type] = [it.optional(each.field('value')), it.optional(each.field('type'))];
    return own ? field(each, own, { value, type, rest: stars ? (stars === '*' ? 'list' : 'record') : undefined }) : [];
  });
  const receiver = /^(self|cls)$/.test(all[0]?.name ?? '') ? all.shift() : undefined;
  return { ...it.func(node, name, all, node.field('body')), receiver };
}
