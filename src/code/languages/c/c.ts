import { only, parseNumber } from '../../builtins.js';
import type { Language } from '../../language.js';
import { numberLiteral } from '../../literal.js';
import {
  assign,
  at,
  type Entry,
  type Field,
  literal,
  named,
  operation,
  other,
  possibly,
  type Statement,
  stringOf,
  type Term,
  text,
} from '../../terms.js';
import { durationNamed, modulesByName, TYPES } from '../shared-library.js';
import { inner, loop, SHARED, switchStatement } from '../shared-syntax.js';
import {
  CONSTRUCTOR,
  call,
  entry,
  field,
  member,
  modifiersOf,
  type Node,
  number,
  partsOf,
  Translator,
} from '../translator.js';
import { prepared, split } from './split.js';

/** The declarator of this kind, or else the name, that a declaration's pointers and brackets stand around. */
function within(node: Node | null | undefined, kind = ''): Node | undefined {
  if (!node || node.kind() === kind) return node ?? undefined;
  if (!node.kind().endsWith('declarator')) return kind ? undefined : node;
  return within(node.field('declarator') ?? partsOf(node)[0], kind);
}

const nameOf = (node: Node | null | undefined): string => within(node)?.text().split('::').slice(-2).join('.') ?? '';

function parametersOf(list: Node | null | undefined): Field[] {
  return partsOf(list).map((each) =>
    field(each, each.kind() === 'identifier' ? each.text() : nameOf(each.field('declarator')), {
      value: it.optional(each.field('default_value')),
    }),
  );
}

function funcOf(node: Node, name: string): Term {
  const parameters = parametersOf(within(node.field('declarator'), 'function_declarator')?.field('parameters'));
  const initial = partsOf(partsOf(node, /^field_initializer_list$/)[0]).map((each) =>
    assign(
      each,
      member(each, named(each, 'this'), partsOf(each)[0]?.text() ?? ''),
      single(it.terms(partsOf(each)[1]), each),
    ),
  );
  if (initial.length === 0) return it.func(node, name, parameters, node.field('body'));
  return at(node, { kind: 'function', name, parameters, body: [...initial, ...it.statements(node.field('body'))] });
}

function single(terms: Term[], node: Node): Term {
  return terms.length === 1 && terms[0] ? terms[0] : other(node, terms);
}

function variablesOf(node: Node): Field[] {
  const type = it.term(node.field('type'));
  return node.fieldChildren('declarator').flatMap((each) => {
    const name = nameOf(each);
    const declared = within(each, 'function_declarator');
    if (declared)
      return node.kind() === 'field_declaration'
        ? field(node, name, { value: it.func(node, name, parametersOf(declared.field('parameters')), undefined) })
        : [];
    const given = each.field('value') ?? node.field('default_value');
    const isList = within(each, 'array_declarator') !== undefined;
    const items = given?.kind() === 'initializer_list' && !isList ? partsOf(given) : [];
    // `Option<int> port("port", 80)` and `int port{80}` make a value of the type.
    const isMade =
      given?.kind() === 'argument_list' ||
      (items.length > 1 && type.kind === 'index' && !/^initializer_/.test(items[0]?.kind() ?? ''));
    const isWrapped =
      items.length === 1 &&
      !/^initializer_/.test(items[0]?.kind() ?? '') &&
      node.field('type')?.kind() !== 'struct_specifier';
    const value = isMade
      ? it.call(node, type.kind === 'index' ? type.of : type, given)
      : it.optional(isWrapped ? items[0] : given);
    const own = isList ? at(node, { kind: 'index', of: named(node, 'Array'), given: [type] }) : type;
    return field(node, name, { type: own, value, marks: modifiersOf(node) });
  });
}

/** The types and the members of enums that a declaration defines on the way. */
function typesIn(node: Node | null | undefined, alias?: string): Statement[] {
  const body = node?.kind().endsWith('_specifier') ? node.field('body') : undefined;
  if (!node || !body) return [];
  if (node.kind() === 'enum_specifier') {
    let [base, step] = [number(node, '0'), -1];
    return partsOf(body, /^enumerator$/).map((each) => {
      [base, step] = each.field('value') ? [it.term(each.field('value')), 0] : [base, step + 1];
      return assign(
        each,
        each.field('name')?.text() ?? '',
        step ? operation(each, '+', base, number(each, String(step))) : base,
        'constant',
      );
    });
  }
  const own = node.field('name')?.text();
  const fields = it.members(body).map((each) => (each.name === own ? { ...each, name: CONSTRUCTOR } : each));
  const type = at(node, {
    kind: 'struct',
    isClass: true,
    fields,
    bases: partsOf(partsOf(node, /^base_class_clause$/)[0], /type|identifier/).map(it.term),
  });
  return [...new Set([own, alias])].flatMap((name) =>
    name ? (at(node, { kind: 'type', name, type }) as Statement) : [],
  );
}

function entryOf(node: Node): Entry {
  if (node.kind() !== 'initializer_pair') return entry(node, undefined, it.term(node));
  const key = node
    .fieldChildren('designator')
    .map((each) => each.text())
    .join('')
    .replace(/^\./, '');
  return entry(node, key, it.term(node.field('value')));
}

const it: Translator = new Translator(SHARED, {
  terms: {
    'struct_specifier class_specifier enum_specifier': (node) =>
      node.field('name') || node.kind() === 'enum_specifier'
        ? it.term(node.field('name'))
        : at(node, { kind: 'struct', fields: it.members(node.field('body')) }),
    sized_type_specifier: (node) => named(node, 'long'),
    type_descriptor: (node) => it.term(node.field('type')),
    template_type: (node) =>
      at(node, { kind: 'index', of: it.term(node.field('name')), given: it.terms(node.field('arguments')) }),
    'template_function template_method': (node) => it.term(node.field('name')),
    qualified_identifier: (node) => {
      const below = (of: Term, part: Term): Term => {
        if (part.kind === 'name') return member(node, of, part.name);
        if (part.kind === 'member') return member(node, below(of, part.of), part.name);
        return part.kind === 'index' ? { ...part, of: below(of, part.of) } : part;
      };
      const name = it.term(node.field('name'));
      return node.field('scope') ? below(it.term(node.field('scope')), name) : name;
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
      member(node, it.term(node.field('argument')), node.field('field')?.text().replace(/<.*/s, '') ?? ''),
    subscript_expression: (node) =>
      at(node, { kind: 'index', of: it.term(node.field('argument')), given: it.terms(node.field('indices')) }),
    call_expression: (node) => it.call(node, it.term(node.field('function')), node.field('arguments')),
    'new_expression compound_literal_expression': (node) => {
      const [type, given] = [it.term(node.field('type')), node.field('arguments') ?? node.field('value')];
      return partsOf(given, /^initializer_pair$/).length > 0
        ? it.term(given)
        : it.call(node, type.kind === 'index' ? type.of : type, given);
    },
    initializer_list: (node) => {
      const entries = partsOf(node).map(entryOf);
      const isRecord = entries.some(({ key }) => typeof key === 'string' && !key.startsWith('['));
      return at(
        node,
        isRecord ? { kind: 'record', entries } : { kind: 'list', items: entries.map(({ value }) => value) },
      );
    },
    lambda_expression: (node) =>
      it.func(node, undefined, parametersOf(node.field('declarator')?.field('parameters')), node.field('body')),
    sizeof_expression: (node) => literal(node, undefined),
  },
  statements: {
    'struct_specifier class_specifier enum_specifier': (node) => typesIn(node),
    type_definition: (node) => typesIn(node.field('type'), nameOf(node.field('declarator'))),
    declaration: (node) => [
      ...typesIn(node.field('type')),
      ...variablesOf(node).map(({ name, type, value }): Statement => {
        const declares = /^[^=(]*\bconst(expr)?\b[^*=(]*[=({[]/.test(node.text().slice(0, 200))
          ? 'constant'
          : 'variable';
        return {
          ...assign(node, name, value ?? other(node), declares),
          type: value?.kind === 'list' || value?.kind === 'record' ? type : undefined,
        };
      }),
    ],
    function_definition: (node) => {
      const name = nameOf(node.field('declarator'));
      return assign(node, name, funcOf(node, name), 'constant');
    },
    preproc_function_def: (node) => {
      const { start, end } = node.field('value') ?? { start: node.end, end: node.end };
      const name = node.field('name')?.text() ?? '';
      const func = at(node, {
        kind: 'function',
        name,
        parameters: parametersOf(node.field('parameters')),
        body: { start, end },
      });
      return assign(node, name, func, 'constant');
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
      field(node, nameOf(node.field('declarator')), { value: funcOf(node, nameOf(node.field('declarator'))) }),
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

const LIMITS: Record<string, string> = { INT_MAX: '2147483647', UINT16_MAX: '65535', UINT32_MAX: '4294967295' };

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
  constant: (name) => numberLiteral(LIMITS[name] ?? '', true),
  continuation: /\\\r?\n/g,
  contexts: ['void f() { …; }', 'void f() { … }', '…\n', '…;', 'T t = { … };'],
  isSearchedWhole: true,
};
