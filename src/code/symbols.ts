import { append } from '../base/lists.js';
import { escapeRegExp } from '../base/text-search.js';
import { countUpTo } from '../formats/lines.js';
import { type Declaration, type File, type Site, siteOf } from './declaration.js';
import type { Evaluator } from './evaluator/evaluator.js';
import { funcOf } from './evaluator/functions.js';
import { Run } from './run.js';
import { Scope } from './scope.js';
import type { SyntaxNode } from './syntax.js';
import { innerStatements, other, type Place, type Statement, type Term } from './terms.js';
import { agreed, UNKNOWN, type Value } from './values.js';

/** A constant, a function, or a parameter that has a default. */
export interface Definition {
  name: string;
  /** The type or class that it belongs to. A parameter belongs to its function, or to the class of a constructor. */
  owner?: string;
  isParameter?: boolean;
  site: Site;
  /** For a function, it is the result. */
  value(): Value;
}

type Getter = () => Value;

const CONSTRUCTOR = /^(__init__|constructor)$/;

/** What a file defines, in the declarations and functions whose text has this word. */
export function definitionsIn(file: File, word: string, evaluator: Evaluator): Definition[] {
  const escaped = escapeRegExp(word);
  const places = [...file.text.matchAll(file.language.defining?.(escaped) ?? new RegExp(escaped, 'g'))];
  const starts = places.length > 0 ? file.declarations.map(({ start }) => start) : [];
  return [...new Set(places.flatMap(({ index }) => file.declarations[countUpTo(starts, index) - 1] ?? []))].flatMap(
    (each) => evaluator.program.withinStack(file, () => definitionsOf(each, word, evaluator)) ?? [],
  );
}

function definitionsOf(declaration: Declaration, word: string, evaluator: Evaluator): Definition[] {
  const found: Definition[] = [];
  const scope = new Scope(declaration);
  const isNamedIn = ({ start, end }: Place): boolean => declaration.text.slice(start, end).includes(word);
  const where = (term: Term) => (): Value => valuesAt(declaration, [term], evaluator)(term) ?? UNKNOWN;
  const define = (name: string, owner: string | undefined, place: Place, term: Term | undefined, get: Getter): void => {
    if (term?.kind === 'import') return;
    if (term?.kind !== 'struct')
      found.push({ name, owner, site: siteOf(declaration, place), value: () => resultOf(get(), evaluator) });
    if (term) inside(term, name, owner, get);
  };
  const inside = (term: Term, name: string, owner: string | undefined, get: Getter): void => {
    const member = (key: string) => (): Value => evaluator.memberOf(get(), key);
    if (!isNamedIn(term)) return;
    if (term.kind === 'struct') {
      for (const field of term.fields)
        if (field.value) define(field.name, name, field, field.value, member(field.name));
    } else if (term.kind === 'record') {
      for (const entry of term.entries) {
        if (typeof entry.key === 'string') define(`${name}.${entry.key}`, owner, entry, entry.value, member(entry.key));
      }
    } else if (term.kind === 'function') {
      for (const { value, ...parameter } of term.parameters) {
        const common = { name: parameter.name, owner: CONSTRUCTOR.test(name) ? owner : name, isParameter: true };
        if (value) found.push({ ...common, site: siteOf(declaration, parameter), value: where(value) });
      }
      walk(declaration.bodyOf(term), false);
    } else if (term.kind === 'call') {
      for (const given of [term.callee, ...term.given])
        if (given.kind !== 'record') inside(given, '', undefined, () => UNKNOWN);
    }
  };
  const walk = (statements: Statement[], isAtTop: boolean): void => {
    for (const each of statements) {
      const global = (name: string) => (): Value => evaluator.globals.named(name, scope);
      if (each.kind === 'type') inside(each.type, each.name, undefined, isAtTop ? global(each.name) : () => UNKNOWN);
      else if (each.kind === 'term') inside(each.term, '', undefined, () => UNKNOWN);
      else if (each.kind !== 'assign') walk(innerStatements(each), isAtTop && !(each.kind === 'block' && each.isTest));
      else if (isAtTop || each.declares === 'constant') {
        const targets = each.targets.flatMap((target) => (target.kind === 'list' ? target.items : target));
        for (const [index, target] of targets.entries()) {
          if (target.kind !== 'name') continue;
          const term = each.values.length === targets.length ? each.values[index] : undefined;
          const [name = '', owner] = target.name.split('.').reverse();
          const isGlobal = isAtTop && (!each.declares || declaration.statements().includes(each));
          define(name, owner, each, term, isGlobal ? global(target.name) : term ? where(term) : () => UNKNOWN);
        }
      }
    }
  };
  walk(declaration.statements(), true);
  return found;
}

function resultOf(value: Value, evaluator: Evaluator): Value {
  return value.kind === 'function' ? evaluator.apply(value, funcOf(value)?.parameters.map(() => UNKNOWN) ?? []) : value;
}

/** What some nodes of the program's first file come to. One that the walk does not meet sees only the top of the file. */
export function valuesOf(nodes: SyntaxNode[], evaluator: Evaluator): (Value | undefined)[] {
  const { program } = evaluator;
  const [file] = program.files;
  if (!file || nodes.length === 0) return [];
  const starts = file.declarations.map(({ start }) => start);
  const declarationOf = ({ start }: Place) =>
    file.declarations[Math.max(0, countUpTo(starts, start) - 1)] as Declaration;
  const terms = nodes.map((node) => program.withinStack(file, () => file.language.term(node)) ?? other(node));
  const open = new Map<Declaration, Place[]>();
  const inside = (term: Term, { start } = declarationOf(term)): Place => ({
    start: term.start - start,
    end: term.end - start,
  });
  for (const term of terms) if (term.kind !== 'literal') append(open, declarationOf(term), inside(term));
  const met = new Map(
    [...open].map(([declaration, places]) => [declaration, valuesAt(declaration, places, evaluator)]),
  );
  return terms.map((term) => {
    const declaration = declarationOf(term);
    const alone = (): Value => evaluator.valueOf(term, new Scope(declaration));
    return met.get(declaration)?.(inside(term)) ?? program.withinStack(file, alone);
  });
}

/** What the terms at these places come to on the way through the code around them. It is undefined where none stands. */
function valuesAt(declaration: Declaration, places: Place[], evaluator: Evaluator): (at: Place) => Value | undefined {
  const idOf = ({ start, end }: Place): string => `${start} ${end}`;
  const seen = new Map(places.map((place) => [idOf(place), [] as Value[]]));
  const term = (met: Term, value: Value, scope: Scope): void => {
    if (scope.declaration === declaration) seen.get(idOf(met))?.push(value);
  };
  const holdsOne = ({ start, end }: Place): boolean => places.some((place) => start <= place.start && place.end <= end);
  const run = new Run(evaluator, true, [{ term }], holdsOne);
  run.readsTests = true;
  evaluator.read(declaration, run);
  return (place) => (seen.get(idOf(place))?.length ? agreed(seen.get(idOf(place)) ?? []) : undefined);
}
