import { lower, only, parseNumber, printf, same, table, trim, upper } from '../builtins.js';
import type { Language } from '../language.js';
import { partsOf } from '../syntax.js';
import { assign, at, type Field, named, operation, other, type Statement, stringOf, type Term } from '../terms.js';
import { classes, indexed, nameOf, singleQuoted, struct, tableOrList, variables } from './class-syntax.js';
import { isEmpty, modulesByName, TYPES } from './shared-library.js';
import { binary, first, inner, operator, SHARED, switchStatement } from './shared-syntax.js';
import { CONSTRUCTOR, entry, field, member, modifiersOf, type Node, Translator } from './translator.js';

const CLASSES = 'class_declaration trait_declaration interface_declaration enum_declaration';

/** A variable keeps its `$`, so that it hides no constant or function. A property is named without one. */
const bare = (node: Node | null | undefined): string => node?.text().replace(/^\$/, '') ?? '';

function marksOf(node: Node): Term[] {
  return [...(node.field('attributes')?.ofKind('attribute').map(it.term) ?? []), ...modifiersOf(node)];
}

function funcOf(node: Node, name?: string): Term {
  const parameters = partsOf(node.field('parameters')).map((each) =>
    field(each, nameOf(each), {
      value: it.optional(each.field('default_value')),
      rest: each.kind() === 'variadic_parameter' ? 'list' : undefined,
    }),
  );
  return it.func(node, name, parameters, node.field('body'), marksOf(node));
}

function constantsOf(node: Node): Field[] {
  return partsOf(node, /^const_element$/).map((each) =>
    field(node, bare(partsOf(each)[0]), { value: inner(each, it) }),
  );
}

function accessOf(node: Node, end = node.end): Term {
  const [of, name] = partsOf(node);
  const known = name?.kind() === 'name' || node.kind().startsWith('scoped_p') ? bare(name) : '';
  return name?.text() === 'class' ? it.term(of) : member({ start: node.start, end }, it.term(of), known);
}

function structOf(node: Node): Term {
  const bases = it.terms(partsOf(node, /^base_clause$/)[0]);
  return struct(node, { marks: marksOf(node), bases, fields: it.members(node.field('body')) });
}

const it: Translator = new Translator(SHARED, classes(CLASSES, structOf), {
  terms: {
    variable_name: (node) => named(node, node.text() === '$this' ? 'this' : node.text()),
    'qualified_name relative_scope': (node) => named(node, node.text().split('\\').at(-1) ?? ''),
    string: (node) => it.string(node, /^$/, singleQuoted),
    encapsed_string: (node) => it.string(node, /^(?!string_content|escape_sequence)/),
    binary_expression: (node) => binary(node, it, { '.': 'text', '/': '÷' }),
    error_suppression_expression: inner,
    variadic_unpacking: operator('...'),
    'member_access_expression nullsafe_member_access_expression class_constant_access_expression scoped_property_access_expression':
      (node) => accessOf(node),
    subscript_expression: (node) => indexed(node, first(node, it), it.terms(node).slice(1)),
    array_creation_expression: (node) => {
      const entries = partsOf(node).map((each) => {
        const [value = other(each), key] = it.terms(each).reverse();
        return entry(each, stringOf(key) ?? key, value);
      });
      return tableOrList(node, entries);
    },
    'function_call_expression object_creation_expression attribute': (node) =>
      it.call(node, first(node, it), partsOf(node, /^arguments$/)[0]),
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
    namespace_definition: (node) => it.statements(node.field('body')),
    function_definition: (node) => assign(node, nameOf(node), funcOf(node, nameOf(node)), 'constant'),
    const_declaration: (node) => variables(constantsOf(node), 'constant'),
    function_call_expression: (node) => {
      const term = it.term(node);
      const [name, value] = term.kind === 'call' && node.field('function')?.text() === 'define' ? term.given : [];
      const defined = stringOf(name);
      return defined && value ? assign(node, defined, value, 'constant') : { kind: 'term', term };
    },
    binary_expression: (node) => {
      if (!/^(or|\|\|)$/i.test(node.field('operator')?.text() ?? '')) return { kind: 'term', term: it.term(node) };
      const condition = operation(node, 'not', it.field(node, 'left'));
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
    enum_case: (node) => field(node, nameOf(node), { value: it.optional(node.field('value')) }),
    property_declaration: (node) =>
      partsOf(node, /^property_element$/).map((each) =>
        field(node, bare(each.field('name')), {
          value: it.optional(each.field('default_value')),
          marks: marksOf(node),
        }),
      ),
    method_declaration: (node) => {
      const name = nameOf(node).replace(/^__construct$/, CONSTRUCTOR);
      return field(node, name, { value: funcOf(node, name) });
    },
  },
});

/** What a file returns is what those who include it get, like the default export of a script. */
function statements(node: Node, isBody: boolean): Statement[] {
  return it.statements(node).map((each) => {
    const [value] = !isBody && each.kind === 'return' ? each.values : [];
    return value ? assign(value, 'default', value, 'constant') : each;
  });
}

export const php: Language = {
  name: 'php',
  paths: /(?<!\.blade)\.php$/,
  statements,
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
      (given, ...rest) => (given.every(({ kind }) => kind === 'record') ? table(given, ...rest) : undefined),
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
