import { once } from '../../../base/once.js';
import { lineFinder, quoteAt } from '../../../formats/lines.js';
import type { Citation } from '../../setting.js';
import { type Caller, call } from './functions.js';
import { type Action, type Node, type Pipeline, parseTemplate, type Word } from './syntax.js';
import {
  anyOf,
  type Condition,
  conditionOf,
  fieldOf,
  idOf,
  impliedBy,
  keysOf,
  NOTHING,
  sharedSwitches,
  type Term,
  TOP,
  UNKNOWN,
  waysTo,
} from './terms.js';
import { type How, type KeyUse, TemplateUse } from './use.js';

export interface Template {
  path: string;
  text: string;
}

interface Body {
  nodes: Node[];
  cite(offset: number): Citation;
}

/** `.` and the variables of a block, and of those around it. */
type Scope = Map<string, Term>[];

/** Past this many actions, a named template is followed only once more, with nothing known of its caller. */
const MAX_ACTIONS = 200_000;
const MAX_NESTED_INCLUDES = 24;
/** The text before a value that becomes a variable of a container or of its `envFrom`, or a flag. */
const PASSES = [
  /\bname: *["']?([A-Z][A-Z\d_]+)["']?\s+value: *["']?$/,
  /^ *([A-Z][A-Z\d_]+): *["']?$(?!\s)/m,
  /(?<![\w-])(--?[a-z][\w.-]+)(?:=| +|["']?\s+- )["']?$/i,
];

/** Follows the values through a chart's templates, and through the named ones that those use from `others`. */
export function templateUse(templates: Template[], others: Template[] = []): TemplateUse {
  return new Walk().all(templates, others);
}

class Walk implements Caller {
  readonly #use = new TemplateUse();
  readonly #defined = new Map<string, Body>();
  readonly #followed = new Set<string>();
  readonly #including: string[] = [];
  readonly #reached = new Set<string>();
  #conditions: Condition[] = [];
  #cite: () => Citation = () => ({ path: '', quote: '' });
  /** The keys that the current action has put into text. */
  #shown: KeyUse[] = [];
  #actions = 0;

  all(templates: Template[], others: Template[]): TemplateUse {
    for (const each of others) this.#parse(each);
    const bodies = templates.map((each) => this.#parse(each));
    for (const body of bodies) this.#walk(body.nodes, body, [scopeWith(TOP)]);
    // What no template uses by its name may be used by a computed one, or by the user's own values.
    this.#conditions = [UNKNOWN];
    for (const [name] of bodies.flatMap(definitionsIn)) if (!this.#reached.has(name)) this.include(name, NOTHING);
    return this.#use;
  }

  #parse({ path, text }: Template): Body {
    const lineAt = once(() => lineFinder(text));
    const cite = (at: number): Citation => ({ path, line: lineAt()(at), quote: quoteAt(text, [at, at]) });
    const body = { nodes: parseTemplate(text), cite };
    for (const [name, nodes] of definitionsIn(body)) this.#defined.set(name, { nodes, cite });
    return body;
  }

  #walk(nodes: Node[], body: Body, scope: Scope): void {
    for (const [index, node] of nodes.entries()) {
      if (typeof node === 'string' || node.keyword === 'define') continue;
      this.#actions++;
      this.#cite = () => body.cite(node.offset);
      this.#shown = [];
      const term = this.#pipeline(node.pipeline, scope);
      if (node.keyword) this.#block(node, term, body, scope);
      else if (node.variables[0]) assign(scope, node.variables[0], term, node.isReassigned);
      else {
        this.note(term, 'shown');
        const before = String(nodes[index - 1]).slice(-200);
        const [name] = PASSES.flatMap((pattern) => pattern.exec(before)?.[1] ?? []);
        if (name) for (const { passedAs } of this.#shown) passedAs.add(name);
      }
    }
  }

  #block({ keyword, variables, body: nodes, otherwise }: Action, term: Term, body: Body, scope: Scope): void {
    const isLoop = keyword === 'range';
    const condition = conditionOf(term);
    const items = isLoop ? anyOf([...(term.entries?.values() ?? [])]) : term;
    this.note(isLoop ? { places: term.places } : term, isLoop ? 'looped' : 'tested');
    // A flag that stands alone in a block is passed from the value that the block tests.
    const flag = nodes.length === 1 && /^\s*- ["']?(--?[a-z][\w.-]+)\S*\s*$/i.exec(String(nodes[0]))?.[1];
    if (flag) for (const { passedAs } of this.#usesOf(term)) passedAs.add(flag);
    const own = new Map(variables.map((name) => [name, name === variables.at(-1) ? items : NOTHING]));
    const outer = this.#conditions;
    this.#conditions = isLoop ? [...outer, condition, UNKNOWN] : [...outer, condition];
    this.#walk(nodes, body, [...scope, keyword === 'if' ? new Map(own) : new Map([...own, ['.', items]])]);
    this.#conditions = [...outer, { kind: 'not', of: condition }];
    this.#walk(otherwise, body, [...scope, own]);
    this.#conditions = outer;
  }

  #pipeline(pipeline: Pipeline, scope: Scope): Term {
    let piped: Term[] = [];
    for (const [first, ...rest] of pipeline) {
      const args = rest.map((word) => this.#word(word, scope)).concat(piped);
      if (first) piped = [first.kind === 'function' ? call(this, first.name, args) : this.#word(first, scope)];
    }
    return piped[0] ?? NOTHING;
  }

  #word(word: Word, scope: Scope): Term {
    if (word.kind === 'literal') return { places: [], literal: word.value, text: word.isText ? word.value : undefined };
    if (word.kind === 'function') return call(this, word.name, []);
    const { start, fields } = word;
    const term =
      typeof start === 'string' ? scope.findLast((each) => each.has(start))?.get(start) : this.#pipeline(start, scope);
    return fields.reduce((inner: Term, name) => this.field(inner, name), term ?? NOTHING);
  }

  field(term: Term, name: string): Term {
    const inner = fieldOf(term, name);
    if (inner === NOTHING) this.#use.fields.add(name);
    return inner;
  }

  #usesOf(term: Term): KeyUse[] {
    return keysOf(term).map((segments) => this.#use.of(segments, this.#cite));
  }

  note(term: Term, how: How, also: Condition[] = [], depth = 0): void {
    const uses = this.#usesOf(term);
    const switches = uses.length > 0 ? impliedBy({ kind: 'and', of: [...this.#conditions, ...also] }) : [];
    for (const { hows } of uses) hows.set(how, sharedSwitches(hows.get(how) ?? switches, switches));
    for (const use of uses) for (const other of uses) if (other !== use) use.alternatives.add(other.segments.join('.'));
    if (!term.isFilled) for (const use of uses) use.isReadBare = true;
    if (how !== 'tested') this.#shown.push(...uses);
    if (how !== 'tested' && depth < 3)
      for (const each of term.entries?.values() ?? []) this.note(each, how, also, depth + 1);
  }

  fallBack(term: Term, { literal, places }: Term): void {
    const [use, other] = this.#usesOf(term);
    if (!use || other) return;
    if (literal && !use.fallbacks.has(literal)) use.fallbacks.set(literal, this.#cite());
    if (places.some(([first, name = '']) => first === 'Chart' && name.endsWith('Version')))
      use.fallsBackToRelease = true;
  }

  stop({ text = '' }: Term, also?: Condition): void {
    const ways = waysTo({ kind: 'and', of: also ? [...this.#conditions, also] : this.#conditions });
    for (const switches of ways) this.#use.stops.push({ switches, message: text, citation: this.#cite() });
  }

  layUnder(term: Term): void {
    for (const segments of keysOf(term)) if (segments.length > 0) this.#use.laidUnder.add(segments.join('.'));
  }

  include(name: string | undefined, argument: Term): void {
    const body = name === undefined ? undefined : this.#defined.get(name);
    const isTooMuch = this.#actions > MAX_ACTIONS || this.#including.length > MAX_NESTED_INCLUDES;
    const isFollowed = name !== undefined && body !== undefined && !this.#including.includes(name);
    if (!isFollowed || isTooMuch) this.note(argument, 'handed');
    if (name !== undefined && !body) this.#use.lacking.add(name);
    if (!isFollowed) return;
    const [conditions, cite, shown] = [this.#conditions, this.#cite, this.#shown];
    const [inner, dot] = isTooMuch ? [[UNKNOWN], NOTHING] : [conditions, argument];
    const id = JSON.stringify([name, idOf(dot), impliedBy({ kind: 'and', of: inner })]);
    if (this.#followed.has(id)) return;
    this.#followed.add(id);
    this.#reached.add(name);
    this.#including.push(name);
    this.#conditions = inner;
    this.#walk(body.nodes, body, [scopeWith(dot)]);
    this.#including.pop();
    [this.#conditions, this.#cite, this.#shown] = [conditions, cite, shown];
  }
}

function scopeWith(dot: Term): Map<string, Term> {
  return new Map(['.', '$'].map((name) => [name, dot]));
}

function assign(scope: Scope, name: string, term: Term, isReassigned: boolean): void {
  const block = isReassigned ? scope.findLast((each) => each.has(name)) : scope.at(-1);
  const old = isReassigned ? block?.get(name) : undefined;
  block?.set(name, old ? { ...anyOf([old, term]), condition: UNKNOWN } : term);
}

function definitionsIn({ nodes }: Body): [name: string, nodes: Node[]][] {
  return nodes.flatMap((node) => {
    const word = typeof node !== 'string' && node.keyword === 'define' ? node.pipeline[0]?.[0] : undefined;
    return word?.kind === 'literal' && typeof node !== 'string' ? [[word.value, node.body]] : [];
  });
}
