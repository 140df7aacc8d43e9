import type { Language } from '../language.js';
import { unescaped } from '../literal.js';
import { partsOf } from '../syntax.js';
import {
  assign,
  at,
  conditional,
  type Field,
  named,
  operation,
  other,
  path,
  type Statement,
  type Term,
  text,
  word,
} from '../terms.js';
import { classes, indexed, nameOf, struct, typeNamed, variables } from './class-syntax.js';
import { java } from './java.js';
import { durationNamed, listOf, modulesByName, TYPES } from './shared-library.js';
import { first, inner, list, loop, operator, SHARED, switchStatement } from './shared-syntax.js';
import { CONSTRUCTOR, call, field, member, modifiersOf, type Node, Translator } from './translator.js';

const TYPE = /^(user|nullable|function)_type$/;
const NAME_IN_STRING = /(?<!\\)\$([A-Za-z_]\w*)/;
/** The parts of a declaration that are not its value. */
const NO_VALUE = /modifiers$|_type$|^(variable_declaration|type_\w+|getter|setter)$/;

function marksOf(node: Node): Term[] {
  const annotations = partsOf(partsOf(node, /modifiers$/)[0], /^annotation$/);
  return [...annotations.map((each) => it.term(partsOf(each).at(-1))), ...modifiersOf(node)];
}

/** A property, or a parameter of a class. */
function propertyOf(node: Node): Field {
  const [declared = node] = partsOf(node, /^variable_declaration$/);
  const [name] = partsOf(declared, /^identifier$/);
  const given = partsOf(node).findLast((part) => !NO_VALUE.test(part.kind()) && part.start !== name?.start);
  const getter = partsOf(partsOf(partsOf(node, /^getter$/)[0]).at(-1), /^(?!block)/)[0];
  const value = given?.kind() === 'property_delegate' ? partsOf(given)[0] : (given ?? getter);
  return field(node, name?.text() ?? '', {
    type: it.optional(partsOf(declared, TYPE)[0]),
    value: it.optional(value),
    marks: marksOf(node),
  });
}

function funcOf(node: Node): Term {
  const parameters: Field[] = [];
  for (const part of partsOf(partsOf(node, /^function_value_parameters$/)[0], /^(?!parameter_modifiers)/)) {
    const last = parameters.at(-1);
    if (part.kind() === 'parameter') parameters.push(propertyOf(part));
    else if (last) last.value = it.term(part);
  }
  const [body] = partsOf(partsOf(node, /^function_body$/)[0] ?? node).slice(-1);
  const hasBody = body?.kind() === 'block' || body?.parent()?.kind() === 'function_body';
  return it.func(node, nameOf(node) || CONSTRUCTOR, parameters, hasBody ? body : undefined, marksOf(node));
}

function structOf(node: Node): Term {
  const [body] = partsOf(node, /class_body$/);
  const [primary] = partsOf(partsOf(node, /^primary_constructor$/)[0], /^class_parameters$/);
  const parameters = partsOf(primary).map(propertyOf);
  const variants = partsOf(body, /^enum_entry$/).map((each) =>
    field(each, partsOf(each, /^identifier$/)[0]?.text() ?? '', {
      value: it.call(each, named(each, nameOf(node)), partsOf(each, /^value_arguments$/)[0]),
    }),
  );
  const bases = partsOf(partsOf(node, /^delegation_specifiers$/)[0]).flatMap((each) =>
    each.ofKind('user_type').slice(0, 1),
  );
  const made = field(node, CONSTRUCTOR, { value: it.func(node, CONSTRUCTOR, parameters, undefined) });
  const fields = [...parameters, ...(primary ? [made] : []), ...it.members(body)];
  return struct(node, { marks: marksOf(node), bases: bases.map(it.term), fields, variants });
}

/** The grammar takes `@A class B {}` for an expression in which `class` is a variable. */
function misreadClass(node: Node, marks: Term[] = []): Statement | undefined {
  const [head, second, body] = partsOf(node);
  if (node.kind() === 'annotated_expression')
    return second && misreadClass(second, [...marks, it.term(partsOf(head).at(-1))]);
  if (!second || !/^(class|object)$/.test(head?.text() ?? '')) return undefined;
  return typeNamed(node, second.text(), struct(node, { marks, fields: it.members(body) }));
}

function whenOf(node: Node, gives: boolean): Statement {
  const cases = partsOf(node, /^when_entry$/).map((each) => ({
    values: each.fieldChildren('condition'),
    body: partsOf(each).slice(-1),
  }));
  return switchStatement(partsOf(partsOf(node, /^when_subject$/)[0]).at(-1), cases, it, gives);
}

const it: Translator = new Translator(SHARED, classes('class_declaration object_declaration', structOf), {
  terms: {
    identifier: (node) =>
      /^(true|false|null)$/.test(node.text()) ? word(node, node.text()) : named(node, node.text()),
    this_expression: (node) => named(node, 'this'),
    // The grammar leaves `$name` as text.
    string_literal: (node) => {
      if (node.text().includes('${') && !node.text().includes('\\${')) return it.string(node, /interpolation/);
      const parts = node.text().slice(1, -1).split(NAME_IN_STRING);
      const terms = parts.map((part, index) =>
        index % 2 ? named(node, part) : text(node, unescaped(part.replaceAll('\\$', '$'))),
      );
      return terms.length > 1 ? operation(node, 'text', ...terms) : (terms[0] ?? other(node));
    },
    user_type: (node) => {
      const names = partsOf(node, /^identifier$/).map((each) => each.text());
      const given = partsOf(partsOf(node, /^type_arguments$/)[0]).map((each) => inner(each, it));
      return given.length > 0 ? indexed(node, path(node, names), given) : path(node, names);
    },
    nullable_type: operator('*'),
    'as_expression callable_reference': first,
    navigation_expression: (node) => {
      const [of, name] = partsOf(node);
      const term = member(node, it.term(of), name?.text() ?? '');
      if (/::class(\.java)?$/.test(node.text())) return it.term(of);
      return /^((milli)?seconds|minutes|hours|days)$/.test(name?.text() ?? '') && of?.kind() === 'number_literal'
        ? call(node, term)
        : term;
    },
    index_expression: (node) => indexed(node, first(node, it), it.terms(node).slice(1)),
    collection_literal: list,
    'call_expression constructor_invocation': (node) => {
      const [[callee], [given]] = [partsOf(node), partsOf(node, /^value_arguments$/)];
      const made =
        !given && callee?.kind() === 'call_expression' ? it.term(callee) : it.call(node, it.term(callee), given);
      const blocks = partsOf(partsOf(node, /^annotated_lambda$/)[0]).map(it.term);
      return made.kind === 'call' ? at(node, { ...made, given: [...made.given, ...blocks] }) : made;
    },
    lambda_literal: (node) => {
      const names = partsOf(partsOf(node, /^lambda_parameters$/)[0]).map((each) => field(each, each.text()));
      const body = partsOf(node, /^(?!lambda_parameters)/).flatMap(it.statements);
      const last = body.at(-1);
      if (last?.kind === 'term') body.splice(-1, 1, { kind: 'return', values: [last.term] });
      return at(node, { kind: 'function', parameters: names.length > 0 ? names : [field(node, 'it')], body });
    },
    if_expression: (node) => {
      const [condition, yes, no] = partsOf(node);
      return conditional(node, it.term(condition), it.term(yes), it.term(no));
    },
    when_expression: (node) => at(node, { kind: 'block', body: [whenOf(node, true)] }),
  },
  statements: {
    annotated_expression: (node) => misreadClass(node) ?? it.statements(partsOf(node).at(-1)),
    function_declaration: (node) => assign(node, nameOf(node), funcOf(node), 'constant'),
    property_declaration: (node) =>
      variables([propertyOf(node)], node.children().some((each) => each.kind() === 'var') ? 'variable' : 'constant'),
    if_expression: (node) => {
      const [condition, yes, no] = partsOf(node);
      const arms = [{ condition: it.term(condition), body: it.statements(yes) }, { body: it.statements(no) }];
      return { kind: 'choice', arms };
    },
    when_expression: (node) => whenOf(node, false),
    for_statement: (node) => loop(it, partsOf(node)[0], partsOf(node)[1], partsOf(node)[2]),
  },
  members: {
    property_declaration: propertyOf,
    'function_declaration secondary_constructor anonymous_initializer': (node) =>
      field(node, nameOf(node) || CONSTRUCTOR, { value: funcOf(node) }),
    companion_object: (node) =>
      it
        .members(partsOf(node, /^class_body$/)[0])
        .map((each) => ({ ...each, marks: [...(each.marks ?? []), named(each, 'static')] })),
  },
});

export const kotlin: Language = {
  ...java,
  name: 'kotlin',
  paths: /\.kt$/,
  statements: it.statements,
  term: it.term,
  body: 'fun f() …',
  modules: (program) => modulesByName(program, /^(?:[a-z]+ )*(?:class|object|interface|va[lr]|fun) (\w+)/gm),
  types: [...TYPES, [/^Boolean$/, 'boolean'], [/^(Int|Long)$/, 'integer']],
  builtins: [
    ...java.builtins,
    [/^((list|set|array)Of|empty(List|Set))$/, listOf],
    [/^#((milli)?seconds|minutes|hours|days)$/, durationNamed],
  ],
  contexts: ['fun f() {\n…\n}', '…\n', 'fun f() {\nf(…)\n}', 'class C(…)\n'],
};
