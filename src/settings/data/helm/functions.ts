import { anyOf, type Condition, conditionOf, keysOf, NOTHING, type Term, UNKNOWN } from './terms.js';
import type { How } from './use.js';

/** What a function of Go's templates, Sprig or Helm can do to the walk that called it. */
export interface Caller {
  note(term: Term, how: How, also?: Condition[]): void;
  field(term: Term, name: string): Term;
  /** `fallback` stands in for `term` when that is empty. */
  fallBack(term: Term, fallback: Term): void;
  stop(message: Term, also?: Condition): void;
  include(name: string | undefined, argument: Term): void;
  layUnder(term: Term): void;
}

type Rule = (caller: Caller, ...args: Term[]) => Term;

const not = (of: Condition): Condition => ({ kind: 'not', of });

function tested(caller: Caller, args: Term[], condition: Condition): Term {
  for (const each of args) caller.note(each, 'tested');
  return { places: [], condition };
}

function either(caller: Caller, ...args: Term[]): Term {
  const [first = NOTHING, second, third] = args;
  if (second && !third) caller.fallBack(first, second);
  const isFilled = !third && keysOf(first).length === 1 && second?.literal !== undefined;
  return { ...anyOf(args), isFilled, condition: { kind: 'or', of: args.map(conditionOf) } };
}

function lookUp(caller: Caller, start = NOTHING, ...names: Term[]): Term {
  return names.reduce((term, name) => {
    if (name.literal !== undefined && !(/^\d+$/.test(name.literal) && !term.entries))
      return caller.field(term, name.literal);
    caller.note(name, 'shown');
    caller.note(term, name.literal === undefined ? 'handed' : 'whole');
    return NOTHING;
  }, start);
}

const RULES: Record<string, Rule> = {
  not: (caller, term = NOTHING) => tested(caller, [term], not(conditionOf(term))),
  and(caller, ...args) {
    // Each part matters only where the others hold.
    for (const each of args) caller.note(each, 'tested', args.filter((other) => other !== each).map(conditionOf));
    return { places: [], condition: { kind: 'and', of: args.map(conditionOf) } };
  },
  or: either,
  default: (caller, fallback = NOTHING, term = NOTHING) => either(caller, term, fallback),
  ternary(caller, a = NOTHING, b = NOTHING, test = NOTHING) {
    caller.note(test, 'tested');
    return anyOf([a, b]);
  },
  index: lookUp,
  first: (caller, list) => lookUp(caller, list, { places: [], literal: '0' }),
  dig: (caller, ...args) => either(caller, lookUp(caller, args.at(-1), ...args.slice(0, -2)), args.at(-2) ?? NOTHING),
  hasKey(caller, table, name = NOTHING) {
    const term = lookUp(caller, table, name);
    const condition = conditionOf(term);
    caller.note(term, 'shown');
    return { places: [], condition: condition.kind === 'on' ? { ...condition, kind: 'given' } : UNKNOWN };
  },
  merge: (_caller, ...args) => anyOf(args),
  pick: (_caller, table = NOTHING) => anyOf([table]),
  list: (_caller, ...args) => ({ places: [], entries: new Map(args.map((each, at) => [String(at), each])) }),
  dict: (_caller, ...args) => ({
    places: [],
    entries: new Map(args.flatMap((each, at) => (at % 2 ? [[args[at - 1]?.literal ?? `?${at}`, each]] : []))),
  }),
  set(caller, table = NOTHING, name = NOTHING, term = NOTHING) {
    if (name.literal === 'Values') caller.layUnder(term);
    else caller.note(term, 'handed');
    return table;
  },
  required(caller, message = NOTHING, term = NOTHING) {
    caller.stop(message, not(conditionOf(term)));
    return term;
  },
  fail(caller, message = NOTHING) {
    caller.stop(message);
    return NOTHING;
  },
  include(caller, name = NOTHING, argument = NOTHING) {
    caller.include(name.literal, argument);
    return NOTHING;
  },
};

/** The functions that do the same to the values as one of those. */
const ALIKE: Record<string, string> = {
  ...{ empty: 'not', coalesce: 'or', get: 'index', omit: 'pick', tuple: 'list', template: 'include' },
  ...{ mergeOverwrite: 'merge', deepCopy: 'merge', concat: 'merge' },
};

const WRITES_WHOLE = /^(must)?[tT]o\w*(Yaml|Json|Toml)\w*$|^(tpl|keys|values)$/;
/** These change how a value is written, so that a `default` after them is still the value's. */
const CONVERTS = /^(int|int64|float64|toString|trim)$/;

/** What a function gives. One that has no rule uses each of its arguments, and gives what is not known. */
export function call(caller: Caller, name: string, args: Term[]): Term {
  // Sprig has many functions with `must` in front too.
  const plain = name.replace(/^must(.)/, (_all, first: string) => first.toLowerCase());
  const own = ALIKE[plain] ?? plain;
  const rule = Object.hasOwn(RULES, own) && RULES[own];
  if (rule) return rule(caller, ...args);
  const [first = NOTHING] = args;
  if (CONVERTS.test(name) && keysOf(first).length > 0) return { ...anyOf([first]), isFilled: first.isFilled };
  for (const each of name === 'tpl' ? [first] : args) caller.note(each, WRITES_WHOLE.test(name) ? 'whole' : 'shown');
  return name.startsWith('print') ? { places: [], text: args.map(({ text }) => text ?? '').join(' ') } : NOTHING;
}
