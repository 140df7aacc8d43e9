import { duration, durationByName, firstSet, joinPath, lower, only, parseNumber, trim, upper } from '../builtins.js';
import type { Language } from '../language.js';
import { partsOf } from '../syntax.js';
import { assign, at, type Field, named, path, type Term, text } from '../terms.js';
import { arrayOf, bareType, classes, indexed, nameOf, struct, variables } from './class-syntax.js';
import { constantNamed, equals, isEmpty, listOf, modulesByName, parseSwitch, TYPES } from './shared-library.js';
import { inner, list, loop, operator, SHARED, switchStatement } from './shared-syntax.js';
import {
  CONSTRUCTOR,
  entry,
  field,
  fieldOf,
  member,
  modifiersOf,
  type Node,
  Translator,
  TYPE_ARGUMENT,
} from './translator.js';

const CLASSES = 'class_declaration struct_declaration interface_declaration record_declaration enum_declaration';

function marksOf(node: Node): Term[] {
  return [...partsOf(node, /^attribute_list$/).flatMap((list) => it.terms(list)), ...modifiersOf(node)];
}

/** What follows the `=` in a declaration. */
function givenIn(node: Node): Term | undefined {
  const tokens = node.children();
  const sign = tokens.findIndex((token) => token.kind() === '=');
  return sign < 0 ? undefined : it.term(tokens.slice(sign).find((token) => token.isNamed()));
}

function parametersOf(list: Node | null | undefined): Field[] {
  if (list?.kind() === 'implicit_parameter') return [field(list, list.text())];
  return partsOf(list, /^parameter$/).map((node) =>
    field(node, nameOf(node), { type: it.optional(node.field('type')), value: givenIn(node), marks: marksOf(node) }),
  );
}

function variablesOf(node: Node): Field[] {
  const [declaration] = partsOf(node, /^variable_declaration$/);
  const type = it.optional(declaration?.field('type'));
  return partsOf(declaration, /^variable_declarator$/).map((each) =>
    field(node, nameOf(each), { type, value: givenIn(each), marks: marksOf(node) }),
  );
}

function structOf(node: Node): Term {
  const body = node.field('body');
  const variants = partsOf(body, /^enum_member/).map((each) => field(each, nameOf(each)));
  const fields = [...parametersOf(partsOf(node, /^parameter_list$/)[0]), ...it.members(body)];
  return struct(node, { marks: marksOf(node), bases: it.terms(partsOf(node, /^base_list$/)[0]), fields, variants });
}

/** A call or a `new`. The properties that an initializer sets count as named arguments. */
function callOf(node: Node): Term {
  const written = fieldOf(node, 'function', 'type', 'name');
  const [given] = partsOf(node, /argument_list$/);
  if (written?.text() === 'nameof') return text(node, /(\w+)\)$/.exec(node.text())?.[1] ?? '');
  const generic = written?.kind() === 'generic_name' ? written : written?.field('name');
  const [type] = generic?.kind() === 'generic_name' ? it.terms(partsOf(generic)[1]) : [];
  const items = partsOf(partsOf(node, /^initializer_expression$/)[0]);
  if (items.some((each) => each.kind() !== 'assignment_expression'))
    return at(node, { kind: 'list', items: items.map(it.term) });
  const set = items.map((each) => entry(each, each.field('left')?.text(), it.field(each, 'right')));
  const callee = written ? bareType(it.term(written)) : named(node, 'new');
  return it.call(node, callee, given, type ? [...set, entry(type, TYPE_ARGUMENT, type)] : set);
}

function funcOf(node: Node, name?: string): Term {
  const body = node.field('body');
  const given = body?.kind() === 'arrow_expression_clause' ? partsOf(body)[0] : body;
  return it.func(node, name, parametersOf(node.field('parameters')), given, marksOf(node));
}

const bareName = (node: Node | null): string => node?.text().replace(/<.*/s, '') ?? '';
const patternsIn = (node: Node): Node[] =>
  partsOf(node, /_pattern$/).flatMap((each) => each.ofKind('constant_pattern'));

const it: Translator = new Translator(SHARED, classes(CLASSES, structOf), {
  terms: {
    qualified_name: (node) => path(node, bareName(node).split('.')),
    generic_name: (node) => indexed(node, named(node, bareName(node)), it.terms(partsOf(node)[1])),
    nullable_type: operator('*'),
    array_type: (node) => arrayOf(node, it.field(node, 'type')),
    verbatim_string_literal: (node) => text(node, node.text().slice(2, -1).replaceAll('""', '"')),
    interpolated_string_expression: (node) => it.string(node, /^interpolation$/),
    'typeof_expression arrow_expression_clause constant_pattern argument await_expression collection_element expression_element':
      inner,
    member_access_expression: (node) => member(node, it.field(node, 'expression'), bareName(node.field('name'))),
    conditional_access_expression: (node) =>
      member(node, it.field(node, 'condition'), bareName(partsOf(node).at(-1)?.field('name') ?? null)),
    element_access_expression: (node) => indexed(node, it.field(node, 'expression'), it.terms(node.field('subscript'))),
    'element_binding_expression collection_expression initializer_expression': list,
    'array_creation_expression implicit_array_creation_expression': (node) => it.term(partsOf(node, /^initializer/)[0]),
    'invocation_expression object_creation_expression implicit_object_creation_expression attribute': callOf,
    lambda_expression: (node) => funcOf(node),
    switch_expression: (node) => {
      const cases = partsOf(node, /_arm$/).map((arm) => ({ values: patternsIn(arm), body: partsOf(arm).slice(-1) }));
      return at(node, { kind: 'block', body: [switchStatement(partsOf(node)[0], cases, it, true)] });
    },
  },
  statements: {
    file_scoped_namespace_declaration: () => [],
    local_declaration_statement: (node) => variables(variablesOf(node)),
    local_function_statement: (node) => assign(node, nameOf(node), funcOf(node, nameOf(node)), 'constant'),
    foreach_statement: (node) => loop(it, node.field('left'), node.field('right'), node.field('body')),
    switch_statement: (node) => {
      const cases = partsOf(node.field('body')).map((each) => ({
        values: patternsIn(each),
        body: partsOf(each, /statement$|^block$/),
      }));
      return switchStatement(node.field('value'), cases, it);
    },
  },
  members: {
    field_declaration: variablesOf,
    property_declaration: (node) => {
      const accessors = partsOf(node.field('accessors'));
      const getter = accessors.find((each) => nameOf(each) === 'get')?.field('body');
      const isSettable = accessors.some((each) => /^(set|init)\b/.test(each.text()));
      const marks = [...marksOf(node), ...(isSettable ? [] : [named(node, 'readonly')])];
      const [given] = getter?.kind() === 'block' ? partsOf(getter) : [];
      const result = given?.kind() === 'return_statement' ? inner(given, it) : getter && it.term(getter);
      const value = it.optional(node.field('value')) ?? result ?? undefined;
      return field(node, nameOf(node), { type: it.optional(node.field('type')), value, marks });
    },
    method_declaration: (node) => field(node, nameOf(node), { value: funcOf(node, nameOf(node)) }),
    constructor_declaration: (node) => field(node, CONSTRUCTOR, { value: funcOf(node, CONSTRUCTOR) }),
  },
});

export const csharp: Language = {
  name: 'csharp',
  paths: /\.cs$/,
  statements: it.statements,
  term: it.term,
  body: 'class C { C() … }',
  modules: (program) => modulesByName(program, /^[ \t]*(?:[a-z]+ )*(?:class|struct|record|enum) (\w+)/gm),
  seesMembers: true,
  types: TYPES,
  builtins: [
    [/^((int|long|double|Int\d+)\.Parse|Convert\.To(Int\d+|Double))$/, parseNumber],
    [/^(bool\.Parse|Convert\.ToBoolean)$/, parseSwitch],
    [/^(Uri|#ToString)$/, only],
    [/^#GetValueOrDefault$/, firstSet('??')],
    [/^TimeSpan\.From\w+s$/, durationByName],
    [/^TimeSpan$/, (given, ...rest) => (given.length === 3 ? duration('h', 'min', 's')(given, ...rest) : undefined)],
    [/^(Array|Enumerable)\.Empty$/, listOf],
    [/^Path\.(Combine|Join)$/, joinPath],
    [/^(#|[sS]tring\.)Equals$/, equals],
    [/^[sS]tring\.IsNullOr(Empty|WhiteSpace)$/, isEmpty(true)],
    [/^#Trim$/, trim],
    [/^#ToLower(Invariant)?$/, lower],
    [/^#ToUpper(Invariant)?$/, upper],
  ],
  constant: constantNamed,
  contexts: [
    'class C { void f() { …; } }',
    'class C { void f() { … } }',
    'class C { … }',
    'class C { …; }',
    'class C { void f() { f(…); } }',
  ],
  isSearchedWhole: true,
};
