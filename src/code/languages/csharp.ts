import { duration, durationByName, firstSet, joinPath, lower, only, parseNumber, trim, upper } from '../builtins.js';
import type { Language } from '../language.js';
import { numberLiteral } from '../literal.js';
import { assign, at, type Field, named, operation, other, path, type Statement, type Term, text } from '../terms.js';
import { equals, isEmpty, listOf, modulesByName, parseSwitch, TYPES } from './shared-library.js';
import { inner, loop, SHARED, switchStatement } from './shared-syntax.js';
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
  TYPE_ARGUMENT,
} from './translator.js';

const CLASSES = 'class_declaration struct_declaration interface_declaration record_declaration enum_declaration';

const nameOf = (node: Node): string => node.field('name')?.text() ?? '';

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
  return at(node, {
    kind: 'struct',
    isClass: true,
    marks: marksOf(node),
    bases: it.terms(partsOf(node, /^base_list$/)[0]),
    fields: [...parametersOf(partsOf(node, /^parameter_list$/)[0]), ...it.members(body)],
    variants: variants.length > 0 ? variants : undefined,
  });
}

/** A call or a `new`. The properties that an initializer sets count as named arguments. */
function callOf(node: Node): Term {
  const written = fieldOf(node, 'function', 'type', 'name');
  const [list] = partsOf(node, /argument_list$/);
  if (written?.text() === 'nameof') return text(node, /(\w+)\)$/.exec(node.text())?.[1] ?? '');
  const generic = written?.kind() === 'generic_name' ? written : written?.field('name');
  const [type] = generic?.kind() === 'generic_name' ? it.terms(partsOf(generic)[1]) : [];
  const items = partsOf(partsOf(node, /^initializer_expression$/)[0]);
  if (items.some((each) => each.kind() !== 'assignment_expression'))
    return at(node, { kind: 'list', items: items.map(it.term) });
  const set = items.map((each) => entry(each, each.field('left')?.text(), it.term(each.field('right'))));
  const callee = written ? it.term(written) : named(node, 'new');
  return it.call(
    node,
    callee.kind === 'index' ? callee.of : callee,
    list,
    type ? [...set, entry(type, TYPE_ARGUMENT, type)] : set,
  );
}

function funcOf(node: Node, name?: string): Term {
  const body = node.field('body');
  const given = body?.kind() === 'arrow_expression_clause' ? partsOf(body)[0] : body;
  return it.func(node, name, parametersOf(node.field('parameters')), given, marksOf(node));
}

const bareName = (node: Node | null): string => node?.text().replace(/<.*/s, '') ?? '';
const patternsIn = (node: Node): Node[] =>
  partsOf(node, /_pattern$/).flatMap((each) => each.ofKind('constant_pattern'));

const it: Translator = new Translator(SHARED, {
  terms: {
    qualified_name: (node) => path(node, bareName(node).split('.')),
    generic_name: (node) =>
      at(node, { kind: 'index', of: named(node, bareName(node)), given: it.terms(partsOf(node)[1]) }),
    nullable_type: (node) => operation(node, '*', inner(node, it)),
    array_type: (node) => at(node, { kind: 'index', of: named(node, 'Array'), given: [it.term(node.field('type'))] }),
    verbatim_string_literal: (node) => text(node, node.text().slice(2, -1).replaceAll('""', '"')),
    interpolated_string_expression: (node) => it.string(node, /^interpolation$/),
    'typeof_expression arrow_expression_clause constant_pattern argument await_expression collection_element expression_element':
      inner,
    member_access_expression: (node) =>
      member(node, it.term(node.field('expression') ?? undefined), bareName(node.field('name'))),
    conditional_access_expression: (node) =>
      member(node, it.term(node.field('condition')), bareName(partsOf(node).at(-1)?.field('name') ?? null)),
    element_access_expression: (node) =>
      at(node, { kind: 'index', of: it.term(node.field('expression')), given: it.terms(node.field('subscript')) }),
    'element_binding_expression collection_expression initializer_expression': (node) =>
      at(node, { kind: 'list', items: it.terms(node) }),
    'array_creation_expression implicit_array_creation_expression': (node) => it.term(partsOf(node, /^initializer/)[0]),
    'invocation_expression object_creation_expression implicit_object_creation_expression attribute': callOf,
    lambda_expression: (node) => funcOf(node),
    switch_expression: (node) => {
      const cases = partsOf(node, /_arm$/).map((arm) => ({ values: patternsIn(arm), body: partsOf(arm).slice(-1) }));
      return at(node, { kind: 'block', body: [switchStatement(partsOf(node)[0], cases, it, true)] });
    },
  },
  statements: {
    [CLASSES]: (node) => at(node, { kind: 'type', name: nameOf(node), type: structOf(node) }) as Statement,
    file_scoped_namespace_declaration: () => [],
    local_declaration_statement: (node) =>
      variablesOf(node).map(({ name, value }) => assign(node, name, value ?? other(node), 'variable')),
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
    [CLASSES]: (node) => field(node, nameOf(node), { value: structOf(node) }),
    field_declaration: variablesOf,
    property_declaration: (node) => {
      const accessors = partsOf(node.field('accessors'));
      const getter = accessors.find((each) => nameOf(each) === 'get')?.field('body');
      const isSettable = accessors.some((each) => /^(set|init)\b/.test(each.text()));
      const marks = [...marksOf(node), ...(isSettable ? [] : [named(node, 'readonly')])];
      const [given] = getter?.kind() === 'block' ? partsOf(getter) : [];
      const result = given?.kind() === 'return_statement' ? inner(given, it) : getter && it.term(getter);
      return field(node, nameOf(node), {
        type: it.optional(node.field('type')),
        value: it.optional(node.field('value')) ?? result ?? undefined,
        marks,
      });
    },
    method_declaration: (node) => field(node, nameOf(node), { value: funcOf(node, nameOf(node)) }),
    constructor_declaration: (node) => field(node, CONSTRUCTOR, { value: funcOf(node, CONSTRUCTOR) }),
  },
});

const LIMITS: Record<string, string> = { 'int.MaxValue': '2147483647', 'long.MaxValue': '9223372036854775807' };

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
    [
      /^TimeSpan$/,
      (given, call, run) => (given.length === 3 ? duration('h', 'min', 's')(given, call, run) : undefined),
    ],
    [/^(Array|Enumerable)\.Empty$/, listOf],
    [/^Path\.(Combine|Join)$/, joinPath],
    [/^(#|[sS]tring\.)Equals$/, equals],
    [/^[sS]tring\.IsNullOr(Empty|WhiteSpace)$/, isEmpty(true)],
    [/^#Trim$/, trim],
    [/^#ToLower(Invariant)?$/, lower],
    [/^#ToUpper(Invariant)?$/, upper],
  ],
  constant: (name) =>
    /^[sS]tring\.Empty$/.test(name) ? { kind: 'text', text: '' } : numberLiteral(LIMITS[name] ?? '', true),
  contexts: [
    'class C { void f() { …; } }',
    'class C { void f() { … } }',
    'class C { … }',
    'class C { …; }',
    'class C { void f() { f(…); } }',
  ],
  isSearchedWhole: true,
};
