import { type Builtin, joinPath, lower, mapItems, only, parseNumber, split, table, trim, upper } from '../builtins.js';
import { bodyOf, type Language } from '../language.js';
import { partsOf } from '../syntax.js';
import { assign, at, type Field, named, operation, type Statement, stringOf, type Term, text } from '../terms.js';
import { isZero, NIL } from '../values.js';
import { indexed, singleQuoted, struct, typeNamed } from './class-syntax.js';
import { durationNamed, isEmpty, modulesByName } from './shared-library.js';
import { binary, first, inner, list, operator, SHARED, switchStatement } from './shared-syntax.js';
import { CONSTRUCTOR, entry, field, giving, member, type Node, returned, Translator } from './translator.js';

const nameOf = (node: Node): string => node.field('name')?.text().split('::').at(-1) ?? '';

function statements(node: Node, isBody: boolean): Statement[] {
  return isBody ? giving(it.statements(node), returned, true) : it.statements(node);
}

function funcOf(node: Node, name?: string): Term {
  const parameters = partsOf(node.field('parameters')).map((each) =>
    field(each, each.field('name')?.text() ?? each.text(), {
      value: it.optional(each.field('value')),
      rest: ({ splat_parameter: 'list', hash_splat_parameter: 'record' } as const)[each.kind()],
    }),
  );
  const block = node.field('body');
  const isLazy = name && block?.kind() === 'body_statement';
  const body = block ? (isLazy ? bodyOf(block, statements) : statements(block, true)) : [];
  return at(node, { kind: 'function', name, parameters, body });
}

/** A class inside another is declared beside it, and sees its constants as if it extended it. */
function classesIn(node: Node, outer: Term[] = []): Statement[] {
  const body = partsOf(node.field('body'));
  const others = body.filter((each) => !/^(class|module|singleton_class|(singleton_)?method)$/.test(each.kind()));
  const isConstant = (each: Node): boolean => each.kind() === 'assignment' && each.field('left')?.kind() === 'constant';
  const constants = others
    .filter(isConstant)
    .map((each) => field(each, each.field('left')?.text() ?? '', { value: it.field(each, 'right') }));
  const rest = others.filter((each) => !isConstant(each)).flatMap(it.statements);
  const fields: Field[] = [...constants, ...it.members(node.field('body'))];
  if (rest.length > 0) fields.push(field(node, '', { value: at(node, { kind: 'block', body: rest }) }));
  const type = struct(node, { fields, bases: [...it.terms(node.field('superclass')), ...outer] });
  const around = fields.length > 0 ? [named(node, nameOf(node)), ...outer] : outer;
  const inside = body.filter((each) => /^(class|module)$/.test(each.kind())).flatMap((each) => classesIn(each, around));
  return fields.length > 0 || inside.length === 0 ? [typeNamed(node, nameOf(node), type), ...inside] : inside;
}

function accessOf(node: Node): Term {
  const [receiver, method] = [node.field('receiver'), node.field('method') ?? node];
  return receiver
    ? member({ start: node.start, end: method.end }, it.term(receiver), method.text())
    : named(method, method.text());
}

function caseOf(node: Node): Statement {
  const cases = partsOf(node, /^(when|else)$/).map((each) => ({
    values: each.fieldChildren('pattern'),
    body: [each.field('body') ?? each],
  }));
  return switchStatement(node.field('value'), cases, it);
}

const it: Translator = new Translator(SHARED, {
  terms: {
    'instance_variable class_variable': (node) => member(node, named(node, 'this'), node.text().replace(/^@+/, '@')),
    global_variable: (node) => named(node, node.text()),
    'simple_symbol hash_key_symbol': (node) => text(node, node.text().replace(/^:/, '')),
    'string bare_string bare_symbol delimited_symbol': (node) =>
      node.text().startsWith("'")
        ? text(node, singleQuoted(node.text().slice(1, -1)))
        : it.string(node, /interpolation/),
    'array string_array symbol_array': list,
    'splat_argument hash_splat_argument': operator('...'),
    pattern: inner,
    hash: (node) => {
      const entries = partsOf(node).map((each) => {
        const key = it.optional(each.field('key'));
        return entry(each, stringOf(key) ?? key, it.term(key ? each.field('value') : each));
      });
      return at(node, { kind: 'record', entries });
    },
    // Only `nil` and `false` are not true, so `0 || 5` is 0.
    binary: (node) => {
      const isTest =
        /[=!]=|\?\s*\|\||\bfalse\b/.test(node.text()) || /^(if|unless|elsif)/.test(node.parent()?.kind() ?? '');
      return binary(node, it, isTest ? {} : { '||': '??' });
    },
    scope_resolution: (node) =>
      node.field('scope') && !/[a-z]/.test(nameOf(node))
        ? member(node, it.field(node, 'scope'), nameOf(node))
        : named(node, nameOf(node)),
    element_reference: (node) => indexed(node, first(node, it), it.terms(node).slice(1)),
    call: (node) => {
      const [callee, block] = [accessOf(node), node.field('block')];
      const isNew = callee.kind === 'member' && callee.name === 'new';
      const made = it.call(node, isNew ? callee.of : callee, node.field('arguments'));
      if (block && made.kind === 'call') made.given.push(funcOf(block));
      return made;
    },
    lambda: (node) => funcOf(node.field('body') ?? node),
  },
  statements: {
    'class module': (node) => classesIn(node),
    method: (node) => assign(node, nameOf(node), funcOf(node, nameOf(node)), 'constant'),
    'assignment operator_assignment': (node) => {
      const left = node.field('left');
      const made = it.assignment(node, left?.kind() === 'call' ? accessOf(left) : it.term(left));
      return made.kind === 'assign' && left?.kind() === 'constant' && !node.field('operator')
        ? { ...made, declares: 'constant' }
        : made;
    },
    'unless unless_modifier': (node) => {
      const condition = operation(node, 'not', it.field(node, 'condition'));
      const body = it.statements(node.field('consequence') ?? node.field('body'));
      return { kind: 'choice', arms: [{ condition, body }, { body: it.statements(node.field('alternative')) }] };
    },
    case: caseOf,
    return: (node) => ({ kind: 'return', values: it.terms(partsOf(node)[0]) }),
  },
  members: {
    'method singleton_method': (node) => {
      const name = nameOf(node).replace(/^initialize$/, CONSTRUCTOR);
      return field(node, name, { value: funcOf(node, name) });
    },
    singleton_class: (node) => it.members(node.field('body')),
  },
});

const presence: Builtin = ([first]) => (first && isZero(first) && !first.findings ? NIL : first);

export const ruby: Language = {
  name: 'ruby',
  paths: /\.(rb|ru)$/,
  statements,
  term: it.term,
  body: 'def f\n…\nend',
  modules: (program) => modulesByName(program, /^\s*(?:class|module) (?:\w+::)*(\w+)|^([A-Z]\w*) =/gm),
  runsInOrder: true,
  declaresByAssigning: true,
  seesMembers: true,
  types: [],
  builtins: [
    [/^(Integer|Float|#to_[if])$/, parseNumber],
    [/^#(freeze|dup|to_s|to_sym)$/, only],
    [/^#presence$/, presence],
    [/^#(nil|empty|blank)\?$/, isEmpty(true)],
    [/^#present\?$/, isEmpty(false)],
    [/^#(second|minute|hour|day|week)s?$/, durationNamed],
    [/^#(each|map)$/, mapItems],
    [/^#merge$/, table],
    [/^File\.join$/, joinPath],
    [/^#split$/, split],
    [/^#strip$/, trim],
    [/^#downcase$/, lower],
    [/^#upcase$/, upper],
  ],
  contexts: ['…', '{…}'],
  isSearchedWhole: true,
};
