import { only, parseNumber } from '../../builtins.js';
import type { Language } from '../../language.js';
import { partsOf } from '../../syntax.js';
import {
  assign,
  at,
  type Entry,
  type Field,
  named,
  operation,
  other,
  path,
  possibly,
  type Statement,
  stringOf,
  type Term,
  text,
} from '../../terms.js';
import { arrayOf, bareType, indexed, nameOf, struct, tableOrList, typeNamed } from '../class-syntax.js';
import { constantNamed, durationNamed, modulesByName, TYPES } from '../shared-library.js';
import { inner, loop, SHARED, switchStatement } from '../shared-syntax.js';
import {
  CONSTRUCTOR,
  call,
  entry,
  field,
  fieldOf,
  member,
  modifiersOf,
  type Node,
  number,
  Translator,
} from '../translator.js';
import { prepared, split } from './split.js';

const CONSTANT = /^[^=(]*\bconst(expr)?\b[^*=(]*[=({[]/;

/** The declarator of this kind, or else the name, that a declaration's pointers and brackets stand around. */
function within(node: Node | null | undefined, kind = ''): Node | undefined {
  if (!node || node.kind() === kind) return node ?? undefined;
  if (!node.kind().endsWith('declarator')) return kind ? undefined : node;
  return within(node.field('declarator') ?? partsOf(node)[0], kind);
}

const declaredName = (node: Node | null | undefined): string =>
  within(node)?.text().split('::').slice(-2).join('.') ?? '';

function parametersOf(list: Node | null | undefined): Field[] {
  return partsOf(list).map((each) =>
    field(each, each.kind() === 'identifier' ? each.text() : declaredName(each.field('declarator')), {
      value: it.optional(each.field('default_value')),
    }),
  );
}

function funcOf(node: Node, name: string): Term {
  const parameters = parametersOf(within(node.field('declarator'), 'function_declarator')?.field('parameters'));
  const initial = partsOf(partsOf(node, /^field_initializer_list$/)[0]).map((each) => {
    const [own, given] = partsOf(each);
    const terms = it.terms(given);
    return assign(
      each,
      path(each, ['this', own?.text() ?? '']),
      (terms.length === 1 && terms[0]) || other(each, terms),
    );
  });
  if (initial.length === 0) return it.func(node, name, parameters, node.field('body'));
  return at(node, { kind: 'function', name, parameters, body: [...initial, ...it.statements(node.field('body'))] });
}

function variablesOf(node: Node): Field[] {
  const type = it.field(node, 'type');
  return node.fieldChildren('declarator').flatMap((each) => {
    const name = declaredName(each);
    const declared = within(each, 'function_declarator');
    if (declared)
      return node.kind() === 'field_declaration'
        ? field(node, name, { value: it.func(node, name, parametersOf(declared.field('parameters')), undefined) })
        : [];
    const given = each.field('value') ?? node.field('default_value');
    const isList = within(each, 'array_declarator') !== undefined;
    const items = given?.kind() === 'initializer_list' && !isList ? partsOf(given) : [];
    // `Option<int> port("port", 80)` and `int port{80}` make a value of the type.
    const isPlain = !/^initializer_/.test(items[0]?.kind() ?? '');
    const isMade = given?.kind() === 'argument_list' || (isPlain && items.length > 1 && type.kind === 'index');
    const isWrapped = isPlain && items.length === 1 && node.field('type')?.kind() !== 'struct_specifier';
    const value = isMade ? it.call(node, bareType(type), given) : it.optional(isWrapped ? items[0] : given);
    return field(node, name, { type: isList ? arrayOf(node, type) : type, value, marks: modifiersOf(node) });
  });
}

/** The types and the members of enums that a declaration defines on the way. */
function typesIn(node: Node | null | undefined, alias?: string): Statement[] {
  const body = node?.kind().endsWith('_specifier') ? node.field('body') : undefined;
  if (!node || !body) return [];
  if (node.kind() === 'enum_specifier') {
    let [base, step] = [number(node, '0'), -1];
    return partsOf(body, /^enumerator$/).map((each) => {
      [base, step] = each.field('value') ? [it.field(each, 'value'), 0] : [base, step + 1];
      const value = step ? operation(each, '+', base, number(each, String(step))) : base;
      return assign(each, nameOf(each), value, 'constant');
    });
  }
  const own = node.field('name')?.text();
  const fields = it.members(body).map((each) => (each.name === own ? { ...each, name: CONSTRUCTOR } : each));
  const bases = partsOf(partsOf(node, /^base_class_clause$/)[0], /type|identifier/).map(it.term);
  const type = struct(node, { fields, bases });
  return [...new Set([own, alias])].flatMap((name) => (name ? typeNamed(node, name, type) : []));
}

function entryOf(node: Node): Entry {
  if (node.kind() !== 'initializer_pair') return entry(node, undefined, it.term(node));
  const designators = node.fieldChildren('designator').map((each) => each.text());
  return entry(node, designators.join('').replace(/^\./, ''), it.field(node, 'value'));
}

const it: Translator = new Translator(SHARED, {
  terms: {
    'struct_specifier class_specifier enum_specifier': (node) =>
      node.field('name') || node.kind() === 'enum_specifier'
        ? it.field(node, 'name')
        : at(node, { kind: 'struct', fields: it.members(node.field('body')) }),
    sized_type_specifier: (node) => named(node, 'long'),
    type_descriptor: (node) => it.field(node, 'type'),
    template_type: (node) => indexed(node, it.field(node, 'name'), it.terms(node.field('arguments'))),
    'template_function template_method': (node) => it.field(node, 'name'),
    qualified_identifier: (node) => {
      const below = (of: Term, part: Term): Term => {
        if (part.kind === 'name') return member(node, of, part.name);
        if (part.kind === 'member') return member(node, below(of, part.of), part.name);
        return part.kind === 'index' ? { ...part, of: below(of, part.of) } : part;
      };
      const name = it.field(node, 'name');
      return node.field('scope') ? below(it.field(node, 'scope'), name) : name;
    },
    concatenated_string: (node) => {
      const parts = it.terms(node);
      return parts.every((each) => stringOf(each) !== undefined)
        ? text(node, parts.map(stringOf).join(''))
        : operation(node, 'text', ...parts);
    },
    raw_string_literal: (node) => text(node, partsOf(node, /content/)[0]?.text() ?? ''),
    user_defined_literal: (node) => {
      const [amount, suffix] = partsOf(node);
      return amount?.kind() === 'number_literal'
        ? call(node, member(node, it.term(amount), suffix?.text() ?? ''))
        : it.term(amount);
    },
    // A pointer is the value that it points to. Its `&` stays, since it marks where a setting is stored.
    pointer_expression: (node) => operation(node, node.text().startsWith('&') ? '+' : '*', inner(node, it)),
    field_expression: (node) =>
      member(node, it.field(node, 'argument'), node.field('field')?.text().replace(/<.*/s, '') ?? ''),
    subscript_expression: (node) => indexed(node, it.field(node, 'argument'), it.terms(node.field('indices'))),
    call_expression: (node) => it.call(node, it.field(node, 'function'), node.field('arguments')),
    'new_expression compound_literal_expression': (node) => {
      const given = fieldOf(node, 'arguments', 'value');
      const isRecord = partsOf(given, /^initializer_pair$/).length > 0;
      return isRecord ? it.term(given) : it.call(node, bareType(it.field(node, 'type')), given);
    },
    initializer_list: (node) => {
      const entries = partsOf(node).map(entryOf);
      const isRecord = entries.some(({ key }) => typeof key === 'string' && !key.startsWith('['));
      return tableOrList(node, entries, isRecord);
    },
    lambda_expression: (node) =>
      it.func(node, undefined, parametersOf(node.field('declarator')?.field('parameters')), node.field('body')),
    sizeof_expression: (node) => other(node),
  },
  statements: {
    'struct_specifier class_specifier enum_specifier': (node) => typesIn(node),
    type_definition: (node) => typesIn(node.field('type'), declaredName(node.field('declarator'))),
    declaration: (node) => {
      const declares = CONSTANT.test(node.text().slice(0, 200)) ? 'constant' : 'variable';
      const assignments = variablesOf(node).map(({ name, type, value = other(node) }) => ({
        ...assign(node, name, value, declares),
        type: value.kind === 'list' || value.kind === 'record' ? type : undefined,
      }));
      return [...typesIn(node.field('type')), ...assignments];
    },
    function_definition: (node) => {
      const name = declaredName(node.field('declarator'));
      return assign(node, name, funcOf(node, name), 'constant');
    },
    preproc_function_def: (node) => {
      const { start, end } = node.field('value') ?? { start: node.end, end: node.end };
      const [name, parameters] = [nameOf(node), parametersOf(node.field('parameters'))];
      return assign(node, name, at(node, { kind: 'function', name, parameters, body: { start, end } }), 'constant');
    },
    'preproc_include preproc_def preproc_call using_declaration': () => [],
    'preproc_if preproc_ifdef preproc_elif preproc_else': (node) =>
      possibly(node, partsOf(node).flatMap(it.statements)),
    for_range_loop: (node) => loop(it, within(node.field('declarator')), node.field('right'), node.field('body')),
    switch_statement: (node) => {
      const cases = (node.field('body')?.namedChildren() ?? [])
        .flatMap((each) => (each.kind().startsWith('preproc') ? partsOf(each) : each))
        .filter((each) => each.kind() === 'case_statement')
        .map((each) => ({
          values: each.fieldChildren('value'),
          body: partsOf(each).slice(each.field('value') ? 1 : 0),
        }));
      return switchStatement(node.field('condition'), cases, it);
    },
  },
  members: {
    field_declaration: variablesOf,
    function_definition: (node) =>
      field(node, declaredName(node.field('declarator')), {
        value: funcOf(node, declaredName(node.field('declarator'))),
      }),
    'template_declaration preproc_if preproc_ifdef preproc_else': (node) => it.members(node),
  },
});

/** The body of a macro that is one expression is its result. */
function statements(node: Node, isBody: boolean): Statement[] {
  const all = it.statements(node);
  const [only] = all;
  return isBody && node.kind() === 'expression_statement' && only?.kind === 'term'
    ? [{ kind: 'return', values: [only.term] }]
    : all;
}

/** The grammar of C++ reads C too. */
export const c: Language = {
  name: 'cpp',
  paths: /\.([ch]|[ch]pp|cc|hh|cxx)$/,
  statements,
  term: it.term,
  body: 'void f() { …; }',
  split,
  prepared,
  modules: (program) => modulesByName(program, ({ declarations }) => declarations.flatMap(({ names }) => names)),
  seesMembers: true,
  types: TYPES,
  builtins: [
    [/^(std\.)?(ato(i|l+|f)|strto(u?l+|d)|sto(i|u?l+|d))$/, parseNumber],
    [/^(\w*strdup|(static|const)_cast|(std\.)?(string(_view)?|to_string)|QString(Literal)?|#c_str)$/, only],
    [/chrono\.\w+s$|^#(h|min|[mun]?s)$/, durationNamed],
  ],
  constant: constantNamed,
  continuation: /\\\r?\n/g,
  contexts: ['void f() { …; }', 'void f() { … }', '…\n', '…;', 'T t = { … };'],
  isSearchedWhole: true,
};
