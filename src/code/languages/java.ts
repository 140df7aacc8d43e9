import {
  type Builtin,
  duration,
  durationByName,
  firstSet,
  joinPath,
  lower,
  only,
  parseNumber,
  printf,
  same,
  trim,
  upper,
} from '../builtins.js';
import type { Language } from '../language.js';
import { partsOf } from '../syntax.js';
import { assign, at, type Field, path, type Statement, type Term } from '../terms.js';
import { arrayOf, bareType, classes, indexed, nameOf, struct, variables } from './class-syntax.js';
import {
  constantNamed,
  countIn,
  equals,
  isEmpty,
  listOf,
  modulesByName,
  parseSwitch,
  TYPES,
} from './shared-library.js';
import { type Case, first, indexOf, inner, list, loop, memberOf, SHARED, switchStatement } from './shared-syntax.js';
import { CONSTRUCTOR, field, fieldOf, member, modifiersOf, type Node, number, Translator } from './translator.js';

function marksOf(node: Node): Term[] {
  const annotations = partsOf(partsOf(node, /^modifiers$/)[0], /annotation$/);
  return [...annotations.map(it.term), ...modifiersOf(node)];
}

function parametersOf(list: Node | null): Field[] {
  if (list?.kind() === 'identifier') return [field(list, list.text())];
  return partsOf(list).map((node) => {
    const name = (node.field('name') ?? partsOf(node).at(-1) ?? node).text();
    const rest = node.kind() === 'spread_parameter' ? 'list' : undefined;
    return field(node, name, { type: it.optional(node.field('type')), marks: marksOf(node), rest });
  });
}

function structOf(node: Node): Term {
  const body = node.field('body');
  const itself = it.field(node, 'name');
  const variants = partsOf(body, /^enum_constant$/).map((each) =>
    field(each, nameOf(each), { value: it.call(each, itself, each.field('arguments')) }),
  );
  const extended = partsOf(node, /^(superclass|super_interfaces|extends_interfaces)$/).flatMap((each) => partsOf(each));
  const bases = extended.flatMap((each) => (each.kind() === 'type_list' ? it.terms(each) : it.term(each)));
  const fields = [...parametersOf(node.field('parameters')), ...it.members(body)];
  return struct(node, { marks: marksOf(node), bases, fields, variants });
}

function variablesOf(node: Node): Field[] {
  const shared = { type: it.field(node, 'type'), marks: marksOf(node) };
  const declarators = node.fieldChildren('declarator');
  return declarators.map((each) => field(node, nameOf(each), { ...shared, value: it.optional(each.field('value')) }));
}

function switchOf(node: Node, gives: boolean): Statement {
  const cases = partsOf(node.field('body')).map((group): Case => {
    const body = partsOf(group, /^(?!switch_label)/);
    const values = partsOf(group, /^switch_label$/).flatMap((label) => partsOf(label));
    return { values, body: gives ? body.flatMap((each) => partsOf(each).slice(-1)) : body };
  });
  return switchStatement(node.field('condition'), cases, it, gives);
}

const CLASSES = 'class_declaration interface_declaration enum_declaration record_declaration';

const it: Translator = new Translator(SHARED, classes(CLASSES, structOf), {
  terms: {
    'decimal_integer_literal hex_integer_literal octal_integer_literal binary_integer_literal decimal_floating_point_literal':
      (node) => number(node),
    'scoped_identifier scoped_type_identifier': (node) => path(node, node.text().split('.')),
    field_access: memberOf('object', 'field'),
    array_access: indexOf('array', 'index'),
    generic_type: (node) => indexed(node, first(node, it), it.terms(partsOf(node)[1])),
    array_type: (node) => arrayOf(node, it.field(node, 'element')),
    class_literal: inner,
    'array_initializer element_value_array_initializer': list,
    array_creation_expression: (node) => it.field(node, 'value'),
    method_invocation: (node) => {
      const [object, name] = [it.optional(node.field('object')), node.field('name') ?? node];
      const callee = object ? member({ start: node.start, end: name.end }, object, name.text()) : it.term(name);
      return it.call(node, callee, node.field('arguments'));
    },
    'object_creation_expression annotation marker_annotation': (node) =>
      it.call(node, bareType(it.term(fieldOf(node, 'type', 'name'))), node.field('arguments')),
    lambda_expression: (node) => it.func(node, undefined, parametersOf(node.field('parameters')), node.field('body')),
    switch_expression: (node) => at(node, { kind: 'block', body: [switchOf(node, true)] }),
  },
  statements: {
    import_declaration: (node) => {
      const [, owner, name] = /^import static .*\.(\w+)\.(\w+);/.exec(node.text()) ?? [];
      return owner && name ? assign(node, name, path(node, [owner, name]), 'constant') : [];
    },
    local_variable_declaration: (node) => variables(variablesOf(node)),
    enhanced_for_statement: (node) => loop(it, node.field('name'), node.field('value'), node.field('body')),
    switch_expression: (node) => switchOf(node, false),
  },
  members: {
    'field_declaration constant_declaration': variablesOf,
    enum_body_declarations: (node) => it.members(node),
    'method_declaration constructor_declaration static_initializer': (node) => {
      const name = node.kind() === 'method_declaration' ? nameOf(node) : CONSTRUCTOR;
      const body = node.field('body') ?? partsOf(node, /^block$/)[0];
      const value = it.func(node, name, parametersOf(node.field('parameters')), body, marksOf(node));
      return field(node, name, { value, type: it.optional(node.field('type')) });
    },
  },
});

/** `TimeUnit.SECONDS.toMillis(30)` is the bare number 30000. */
const converted: Builtin = (given, call, run) => {
  const amount = duration(call.path?.split('.').at(-2))(given, call, run);
  return amount && countIn([amount], call, run);
};

export const java: Language = {
  name: 'java',
  paths: /\.java$/,
  statements: it.statements,
  term: it.term,
  body: 'class C { C() … }',
  modules: (program) => modulesByName(program, ({ path }) => [/(\w+)\.java$/.exec(path)?.[1] ?? '']),
  seesMembers: true,
  types: TYPES,
  builtins: [
    [/^(Integer|Long|Short|Double|Float)\.(parse\w+|valueOf|decode)$|^#to(Int|Long|Double)(OrNull)?$/, parseNumber],
    [/^Boolean\.(parseBoolean|valueOf)$|^#toBoolean\w*$/, parseSwitch],
    [/^(String\.valueOf|\w+\.toString|Optional\.of(Nullable)?|URI\.create|File|Math\.toIntExact)$/, only],
    [/^#(toString|(int|long)Value)$/, only],
    [/^(Collections\.unmodifiable\w+|Objects\.requireNonNull)$/, same],
    [/^(#orElse|Objects\.requireNonNullElse|\w+\.(firstNonNull|defaultIfNull))$/, firstSet('??')],
    [/^StringUtils\.defaultIf(Blank|Empty)$/, firstSet('or')],
    [/^Duration\.of[A-Z]\w+s$/, durationByName],
    [/^TimeUnit\.[A-Z]+\.to\w+$/, converted],
    [/^#(to(Millis|Seconds|Minutes|Hours|Days)|getSeconds)$/, countIn],
    [/^((Immutable)?(List|Set)\.of|Arrays\.asList|Collections\.(singleton(List)?|empty(List|Set)))$/, listOf],
    [/^(Paths\.get|Path\.of)$/, joinPath],
    [/^String\.format$/, printf],
    [/^#(equals|equalsIgnoreCase)$/, equals],
    [/(^#|^\w+\.)is(NullOr)?(Empty|Blank)$/, isEmpty(true)],
    [/(^#|^\w+\.)(isNot(Empty|Blank)|hasText)$/, isEmpty(false)],
    [/^#(trim|strip)$/, trim],
    [/^#(toLowerCase|lowercase)$/, lower],
    [/^#(toUpperCase|uppercase)$/, upper],
  ],
  constant: constantNamed,
  contexts: [
    'class C { void f() { …; } }',
    'class C { void f() { … } }',
    'class C { … }',
    'class C { …; }',
    '… class C {}',
    '@A(…) class C {}',
  ],
  isSearchedWhole: true,
  comments: ['line_comment', 'block_comment'],
};
