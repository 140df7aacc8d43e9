import { codeAt, type Site } from '../../../../code/declaration.js';
import type { Observer, Run } from '../../../../code/run.js';
import type { Scope } from '../../../../code/scope.js';
import {
  type Arm,
  type Field,
  innerStatements,
  lastName,
  pathOf,
  type Statement,
  type Term,
} from '../../../../code/terms.js';
import type { Finding, Value } from '../../../../code/values.js';

/** What one place does with the field at `origin` or, where the types do not tell, with one that has this name. */
export interface Use extends Finding {
  /**
   * What `fills` it puts something else in its place while it is empty: the `value`, where that is assigned to it. A
   * library that it is handed over to may have a default of its own for a zero.
   */
  does: 'fills' | 'handsOver' | 'copies' | 'writes';
  /** What the field replaces when it is set, as in `if c.Old != nil { c.New = c.Old }`. */
  replaces?: Value;
  /** The field of the same name that it is copied to. */
  copy?: Field;
}

export function isUse(finding: Finding): finding is Use {
  return 'does' in finding;
}

const FAILS = /^(nil|false|true)$|\b(err|Err|errors\.|fmt\.Errorf)|^panic\(|Fatal/;

/** Notes each use of a field. */
export const watcher: Observer = {
  choice(arms, scope, run) {
    for (const arm of arms) {
      for (const [tested, asksIfSet] of zeroTests(arm.condition)) {
        const fillers = asksIfSet ? takers(tested, arms, scope, run) : givesUp(arm, arms, scope) ? [] : [undefined];
        const value = run.evaluator.valueOf(tested, scope);
        // What is made of an empty field alone, as by `strings.TrimSpace`, is empty too.
        const field =
          value.call?.given.length === 1 && pathOf(tested) !== 'err' ? (value.call.given[0] ?? value) : value;
        for (const replaces of fillers) note('fills', field, scope.site(tested), run, { replaces });
      }
    }
  },
  term(term, value, scope, run) {
    if (term.kind === 'operation' && scope.declaration.text[term.start] === '&' && value.origin)
      note('fills', value, scope.site(term), run);
    if (term.kind !== 'record' || value.kind !== 'record') return;
    for (const [name, site] of value.keys ?? []) {
      const field = value.type && run.evaluator.types.field(value.type, name);
      stored(value, { kind: 'unknown', origin: field && [field] }, value.fields.get(name) ?? value, site, run);
    }
  },
  store: (target, owner, before, value, scope, run) => stored(owner, before, value, scope.site(target), run),
  call({ name, from, given, site }, run) {
    if (given[0]?.origin && given.length > 1 && /(^or|Or|[dD]efault)([A-Z]\w*)?$/.test(name))
      note('fills', given[0], site, run);
    for (const value of /^(With|Set|New)/.test(name) ? given : []) handOver(from, value, site, run);
    return undefined;
  },
};

function note(does: Use['does'], { origin, from }: Value, site: Site, run: Run, more?: Partial<Use>): void {
  const names = origin || from ? [] : (/\.(\w+)$/.exec(codeAt(site))?.slice(1) ?? []);
  if (origin || names.length > 0) run.note<Use>({ does, origin, names, site, inputs: [], ...more });
}

/** The standard library takes a zero for what it says. Only its packages have no host in their path. */
function handOver(from: string | undefined, value: Value, site: Site, run: Run): void {
  if (value.origin && /^[^/]+\./.test(from ?? '')) note('handsOver', value, site, run);
}

function stored({ type: owner }: Value, target: Value, value: Value, site: Site, run: Run): void {
  const field = target.origin?.at(-1);
  if (owner?.kind === 'outside') handOver(owner.from, value, site, run);
  else note('writes', target, site, run);
  if (field && value.origin?.at(-1)?.name === field.name) note('copies', value, site, run, { copy: field });
}

/** What a condition compares with a zero, and whether it asks that to be set. */
function zeroTests(condition: Term | undefined): [tested: Term, asksIfSet: boolean][] {
  if (condition?.kind !== 'operation') return [];
  const { operator, operands } = condition;
  const [left, right] = operands;
  if (/^(or|and|not)$/.test(operator)) return operands.flatMap(zeroTests);
  const literal = right?.kind === 'literal' ? right.literal : undefined;
  const isZero =
    literal?.kind === 'number' ? literal.number <= 1 : literal && 'text' in literal && /^(nil)?$/.test(literal.text);
  const tested = left?.kind === 'call' ? left.given.at(-1) : left;
  return isZero && pathOf(tested) && /^([=!<>]=|[<>])$/.test(operator)
    ? [[tested as Term, /^[!>]/.test(operator)]]
    : [];
}

/** A test that only refuses an empty field leaves it as it is. */
function givesUp({ body }: Arm, arms: Arm[], scope: Scope): boolean {
  const last = body.at(-1);
  if (!last || arms.length > 1 || flattened(arms).some((each) => each.kind === 'assign' && !each.declares))
    return false;
  const result = last.kind === 'return' ? last.values.at(-1) : last.kind === 'term' ? last.term : undefined;
  return result ? FAILS.test(codeAt(scope.site(result))) : last.kind === 'return' || last.kind === 'leave';
}

/**
 * A test that only turns some work on leaves a zero as it is, but one that passes the field on has something else in its
 * place otherwise. Gives what each such statement replaces, where it is a plain copy.
 */
function takers(tested: Term, arms: Arm[], scope: Scope, run: Run): (Value | undefined)[] {
  const mention = new RegExp(`${tested.kind === 'name' ? '\\b' : '\\.'}${lastName(tested)}\\b`);
  return flattened(arms).flatMap((each) => {
    const value =
      'values' in each
        ? each.values.find((term) => mention.test(codeAt(scope.site(term)).split('\n', 1).join()))
        : undefined;
    const targets = each.kind === 'assign' ? each.targets.map(pathOf) : [];
    const [callee, inner] = value?.kind === 'call' ? [pathOf(value.callee) ?? '', value.given[0]] : ['', value];
    // `handler = limited(handler, c.Limit)` adds to what is there, and replaces no default.
    const wraps = callee && callee !== 'append' && targets[0] !== undefined && targets[0] === pathOf(inner);
    if (!value || wraps || targets.at(-1) === 'err' || FAILS.test(callee)) return [];
    const isCopy = /^(|time\.Duration|u?int\d*)$/.test(callee) && pathOf(inner) === pathOf(tested);
    const target = isCopy && each.kind === 'assign' && !each.declares ? each.targets[0] : undefined;
    return [target && run.evaluator.valueOf(target, scope)];
  });
}

function flattened(arms: Arm[]): Statement[] {
  return arms.flatMap(({ body }) => body).flatMap((each) => [each, ...flattened([{ body: innerStatements(each) }])]);
}
