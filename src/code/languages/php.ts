import { lower, only, parseNumber, printf, same, table, trim, upper } from '../builtins.js';
import type { Language } from '../language.js';
import { assign, at, type Field, named, operation, type Statement, stringOf, type Term } from '../terms.js';
import { isEmpty, modulesByName, TYPES } from './shared-library.js';
import { binary, inner, SHARED, switchStatement } from './shared-syntax.js';
import {
  CONSTRUCTOR,
  entry,
  field,
  fieldOf,
  member,
  modifiersOf,
  type Node,
  partsOf,
  Translator,
} from './translator.js';

const CLASSES = 'class_declaration trait_declaration interface_declaration enum_declaration';

/** A variable keeps its `$`, so that it hides no constant or function. A property is named without one. */
const nameOf = (node: Node | null | undefined): string => node?.text().replace(/^\$/, '') ?? '';

function marksOf(node: Node): Term[] {
  return [...(node.field('attributes')?.ofKind('attribute').map(it.term) ?? []), ...modifiersOf(node)];
}

function funcOf(node: Node, name?: string): Term {
  const parameters = partsOf(node.field('parameters')).map((each) =>
    field(each, each.field('name')?.text() ?? '', {
      value: it.optional(each.field('default_value')),
      rest: each.kind() === 'variadic_parameter' ? 'list' : undefined,
    }),
  );
  return it.func(node, name, parameters, node.field('body'), marksOf(node));
}

function constantsOf(node: Node): Field[] {
  return partsOf(node, /^const_element$/).map((each) =>
    field(node, nameOf(partsOf(each)[0]), { value: inner(each, it), marks: [named(node, 'const')] }),
  );
}

function accessOf(node: Node, end = node.end): Term {
  const [of, name] = partsOf(node);
  return name?.text() === 'class'
    ? it.term(of)
    : member(
        { start: node.start, end },
        it.term(of),
        name?.kind() === 'name' || node.kind().startsWith('scoped_p') ? nameOf(name) : '',
      );
}

const it: Translator = new Translator(SHARED, {
  terms: {
    variable_name: (node) => named(node, node.text() === '$this' ? 'this' : node.text()),
    'qualified_name relative_scope': (node) => named(node, node.text().split('\\').at(-1) ?? ''),
    string: (node) => it.string(node, /^$/, (written) => written.replace(/\\(['\\])/g, '$1')),
    encapsed_string: (node) => it.string(node, /^(?!string_content|escape_sequence)/),
    binary_expression: (node) => binary(node, it, { '.': 'text', '/': '÷' }),
    error_suppression_expression: inner,
    variadic_unpacking: (node) => operation(node, '...', inner(node, it)),
    'member_access_expression nullsafe_member_access_expression class_constant_access_expression scoped_property_access_expression':
      (node) => accessOf(node),
    subscript_expression: (node) =>
      at(node, { kind: 'index', of: it.term(partsOf(node)[0]), given: it.terms(node).slice(1) }),
    array_creation_expression: (node) => {
      const entries = partsOf(node).map((each) => {
        const [first, second] = it.terms(each);
        return second
          ? entry(each, stringOf(first) ?? first, second)
          : entry(each, undefined, first ?? it.term(undefined));
      });
      const isTable = entries.some(({ key }) => key !== undefined);
      return at(
        node,
        isTable ? { kind: 'record', entries } : { kind: 'list', items: entries.map(({ value }) => value) },
      );
    },
    'function_call_expression object_creation_expression attribute': (node) =>
      it.call(node, it.term(partsOf(node)[0]), partsOf(node, /^arguments$/)[0]),
    'member_call_expression nullsafe_member_call_expression scoped_call_expression': (node) =>
      it.call(node, accessOf(node, node.field('name')?.end), node.field('arguments')),
    'anonymous_function arrow_function': (node) => funcOf(node),
    match_expression: (node) => {
      const cases = partsOf(node.field('body')).map((each) => ({
        values: partsOf(each.field('conditional_expressions')),
        body: partsOf(each).slice(-1),
      }));
      return at(node, { kind: 'block', body: [switchStatement(node.field('condition'), cases, it, true)] });
    },
  },
  statements: {
    [CLASSES]: (node) => {
      const bases = it.terms(partsOf(node, /^base_clause$/)[0]);
      const type = at(node, {
        kind: 'struct',
        isClass: true,
        marks: marksOf(node),
        bases,
        fields: it.members(node.field('body')),
      });
      return at(node, { kind: 'type', name: nameOf(node.field('name')), type }) as Statement;
    },
    namespace_definition: (node) => it.statements(node.field('body')),
    function_definition: (node) =>
      assign(node, nameOf(node.field('name')), funcOf(node, nameOf(node.field('name'))), 'constant'),
    const_declaration: (node) =>
      constantsOf(node).flatMap(({ name, value }) => (value ? assign(node, name, value, 'constant') : [])),
    function_call_expression: (node) => {
      const term = it.term(node);
      const [name, value] = term.kind === 'call' && node.field('function')?.text() === 'define' ? term.given : [];
      const defined = stringOf(name);
      return defined && value ? assign(node, defined, value, 'constant') : { kind: 'term', term };
    },
    binary_expression: (node) => {
      if (!/^(or|\|\|)$/i.test(node.field('operator')?.text() ?? '')) return { kind: 'term', term: it.term(node) };
      const condition = operation(node, 'not', it.term(node.field('left')));
      return { kind: 'choice', arms: [{ condition, body: it.statements(node.field('right')) }] };
    },
    foreach_statement: (node) => {
      const [over, each] = partsOf(node);
      const [key, item] = each?.kind() === 'pair' ? it.terms(each) : [named(node, '(key)'), it.term(each)];
      return { kind: 'loop', over: it.term(over), key, item, body: it.statements(node.field('body')) };
    },
    switch_statement: (node) => {
      const cases = partsOf(node.field('body')).map((each) => ({
        values: each.fieldChildren('value'),
        body: partsOf(each, /statement$/),
      }));
      return switchStatement(node.field('condition'), cases, it);
    },
  },
  members: {
    const_declaration: constantsOf,
    enum_case: (node) =>
      field(node, nameOf(node.field('name')), {
        value: it.optional(node.field('value')),
        marks: [named(node, 'const')],
      }),
    property_declaration: (node) =>
      partsOf(node, /^property_element$/).map((each) =>
        field(node, nameOf(each.field('name')), {
          value: it.optional(fieldOf(each, 'default_value')),
          marks: marksOf(node),
        }),
      ),
    method_declaration: (node) => {
      const name = nameOf(node.field('name')).replace(/^__construct$/, CONSTRUCTOR);
      return field(node, name, { value: funcOf(node, name) });
    },
  },
});

export const php: Language = {
  name: 'php',
  paths: /(?<!\.blade)\.php$/,
  statements: it.statements,
  term: it.term,
  body: '<?php function f() …',
  modules: (program) =>
    modulesByName(
      program,
      /^\s*(?:(?:[a-z]+ )*(?:class|enum|interface) |define\(['"])(\w+)|^(?: {4})?function (\w+)|^const (\w+)/gm,
    ),
  runsInOrder: true,
  declaresByAssigning: true,
  assignments: /(?:\$|\b)(this|self|static)(?:->|::\$)(\w+)\s*[-+.]?=(?!=)/g,
  types: TYPES,
  builtins: [
    [/^(intval|floatval)$/, parseNumber],
    [/^(strval|boolval)$/, only],
    [/^filter_var$/, same],
    [/^empty$/, isEmpty(true)],
    [/^isset$/, isEmpty(false)],
    [
      /^array_merge$/,
      (given, made, run) => (given.every(({ kind }) => kind === 'record') ? table(given, made, run) : undefined),
    ],
    [/^sprintf$/, printf],
    [/^trim$/, trim],
    [/^strtolower$/, lower],
    [/^strtoupper$/, upper],
  ],
  // In a pattern, `$NAME` in capitals is a hole, and `$name` is a variable.
  contexts: ['<?php …;', '<?php …', '<?php […];', '<?php class C { …; }', '<?php class C { … }'],
  isSearchedWhole: true,
};
