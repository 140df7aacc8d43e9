import { plainLiteral } from './literal.js';
import type { Run } from './run.js';
import type { Scope } from './scope.js';
import { type Arm, lastName, pathOf, RESULT, type Statement, type Term } from './terms.js';
import {
  agreed,
  type Finding,
  type FunctionValue,
  isImplied,
  isNil,
  isParameter,
  isZero,
  literalOf,
  textsOf,
  truthOf,
  UNKNOWN,
  type Value,
  wordValue,
} from './values.js';

// Each setting is taken to be unset, so the code goes on to its default. These are the ways in which it gets there.

const ON = /^(y(es)?|t(rue)?|on|1|enabled?)$/i;
const OFF = /^(no?|f(alse)?|off|0|disabled?)$/i;
const DEFAULT_PARAMETER = /^_*(def(ault)?|dflt|fallback)(_?val(ue)?)?$/i;

/** Whether a word turns a switch on or off. */
export function switchOf(word: string): boolean | undefined {
  return ON.test(word) ? true : OFF.test(word) ? false : undefined;
}

function readsOf({ findings = [] }: Value): Finding[] {
  return findings.filter(({ isRead }) => isRead);
}

/** `a || b` and `a ?? b`. */
export function orElse(operator: 'or' | '??', left: Value, other: () => Value, run: Run): Value {
  const isSet = operator === 'or' ? truthOf(left) : left.kind === 'unknown' ? undefined : !isNil(left);
  if (isSet && !run.frame.explores) return left;
  const right = other();
  if (isSet) return left;
  // An empty table in place of a missing one only spares the code a test, and two switches only make a third.
  if (left.type?.kind !== 'boolean' && (right.kind !== 'record' || right.fields.size > 0)) fillIn(left, right, run);
  const findings = left.findings ? [...left.findings, ...(right.findings ?? [])] : right.findings;
  return { ...(isSet === false ? right : agreed([left, right])), findings };
}

/** Notes that `value` stands in for an empty field or setting. */
function fillIn(empty: Value, value: Value, run: Run): void {
  const reads = readsOf(empty);
  for (const read of reads) setDefault(read, value);
  if (reads.length > 0 || !run.frame.explores) return;
  const sure = run.doubts > 0 ? UNKNOWN : value;
  if (empty.origin) run.fallbacks.push({ origin: empty.origin, value: sure });
  for (const each of empty.findings ?? [])
    run.note({ names: each.names, site: each.site, inputs: [], value: sure, amends: true, fills: each.call });
}

/** `setting == "true"` makes the setting a switch, which is off while it is unset. */
export function noteComparison(left: Value, right: Value, isEqual: boolean | undefined): Finding[] | undefined {
  const sides = new Set(textsOf(right).map(switchOf));
  const [side] = sides;
  for (const read of sides.has(undefined) ? readsOf(left) : []) {
    read.hasChoices = true;
    if (isImplied(read.value)) read.value = undefined;
  }
  if (sides.size !== 1 || side === undefined || isEqual === undefined || readsOf(left).some((read) => read.hasChoices))
    return undefined;
  for (const read of readsOf(left)) read.value ??= { ...wordValue(isEqual === side), implied: true } as Value;
  return left.findings;
}

/** Notes an arm that fills in a field or a setting which was left empty. */
export function noteFallback({ condition, body }: Arm, scope: Scope, run: Run): void {
  const empty = run.frame.explores
    ? emptied(condition, (term) => isZero(run.evaluator.valueOf(term, scope)))
    : undefined;
  const path = pathOf(empty);
  if (!empty || !path) return;
  const { evaluate, execute } = run.evaluator;
  const before = evaluate(empty, scope, run);
  const [read] = readsOf(before);
  if (!before.findings && !before.origin) return;
  // `v, ok := lookUp(…); if !ok { v = … }` tests one name and fills in another.
  const isTarget = (target: Term): boolean =>
    pathOf(target) === path ||
    (read !== undefined && readsOf(evaluate(target, scope, run)).some(({ names }) => names[0] === read.names[0]));
  const assigns = (each: Statement): boolean => each.kind === 'assign' && !each.declares && each.targets.some(isTarget);
  const last = body.findLast(assigns);
  const target = last?.kind === 'assign' && last.targets.find(isTarget);
  if (!target) return;
  run.aside(() => {
    const inner = scope.inner();
    execute(body.slice(0, body.indexOf(last) + 1), inner, run);
    const held = evaluate(target, inner, run);
    // The environment itself may be filled in, and is then read as unset again.
    const [written] = last.values;
    const after = read && written && held.findings && isNil(held) ? evaluate(written, inner, run) : held;
    // An empty table that is made on demand says nothing of its fields.
    if (after.kind !== 'record' || after.fields.size > 0) fillIn(before, after, run);
  });
}

/** Notes an assignment of what was read from a setting, in a branch that is taken only when that is set. */
export function noteOverride(holder: Map<string, Value>, name: string, before: Value, value: Value, run: Run): void {
  // The other branch of `a ? f(a) : b` is the default, whatever `f` does.
  const within = (each: Value, depth: number): Finding[] => [
    ...readsOf(each),
    ...((name === RESULT && depth > 0 && each.kind === 'unknown' && each.madeOf) || []).flatMap((part) =>
      within(part, depth - 1),
    ),
  ];
  const reads = run.dead > 0 ? within(value, 2).filter(({ names }) => run.tested.lastIndexOf(names[0]) >= 0) : [];
  for (const read of reads) read.origin ??= before.origin;
  if (reads.length > 0) run.overrides.push([holder, name, { ...value, findings: reads }]);
}

/** Goes through a branch that is not taken. One that only runs when a setting is set gives it no default. */
export function unreached(work: () => void, tested: (string | undefined)[], run: Run): void {
  const before = run.findings.length;
  run.aside(work);
  for (const each of tested.length > 0 ? run.findings.slice(before) : []) {
    if (each.isRead && each.names[0] && tested.includes(each.names[0])) each.value = undefined;
  }
}

/** Notes that a condition asks about this value. */
export function noteTest(value: Value, run: Run): void {
  for (const { names } of readsOf(value)) run.tested.push(names[0]);
}

/** In `port := 80; if v := getenv("PORT"); v != "" { port = v }`, what the variable holds afterwards is the default. */
export function settleOverrides(since: number, run: Run): void {
  for (const [holder, name, value = UNKNOWN] of run.overrides.slice(since)) {
    const after = holder.get(name);
    const held = (after?.kind === 'unknown' && after.initial) || after;
    const isComputed = held?.kind === 'unknown' && held.site && !held.origin && !held.fromCaller;
    if (!held || isImplied(held) || !(literalOf(held) || isComputed || held.fromCaller)) continue;
    for (const read of readsOf(value)) {
      if (!held.findings?.includes(read)) setDefault(read, held);
    }
  }
}

/**
 * `getEnv("PORT", 80)` gives its last argument while the variable is unset, so that is the default. So is any result
 * of a function that otherwise returns the variable itself. `findings` are those of the function.
 */
export function noteResult(
  result: Value,
  called: FunctionValue,
  scope: Scope,
  given: Value[],
  findings: Finding[],
): Value {
  const reads = findings.filter(({ isRead }) => isRead);
  const isTuple = result.kind === 'list' && result.isTuple;
  const value = isTuple ? (result.items[0] ?? UNKNOWN) : result;
  const [first] = reads;
  const isReturned = first?.isReturned;
  for (const read of reads) read.isReturned = false;
  if (!first || new Set(reads.map(({ names }) => names[0])).size > 2 || value.kind === 'record') return result;
  const isGiven = ({ site }: Value): boolean => site !== undefined && given.some((each) => each.site === site);
  const isArgument = value.site ? isGiven(value) : isParameter(value);
  const isNamedByCaller = first.inputs.some((input) => input && (isParameter(input) || isGiven(input)));
  const stated = called.func?.parameters.find(({ name }) => DEFAULT_PARAMETER.test(name));
  if (isArgument || isReturned) setDefault(first, value);
  if (stated && isNamedByCaller) setDefault(first, scope.variables.get(stated.name) ?? UNKNOWN);
  if (given.length > 0) first.wrapper = called.name;
  const standsForIt = isArgument || isReturned || isNamedByCaller;
  return standsForIt && !isTuple && value.kind !== 'function' ? { ...result, findings: reads } : result;
}

function setDefault(read: Finding, value: Value): void {
  // A setting that stands in for another is no default, unless it has one itself.
  if (readsOf(value).length > 0 && (isZero(value) || !literalOf(value)) && !readsOf(value).some((each) => each.value))
    return;
  const held = literalOf(read.value);
  const isEmpty = isNil(read.value) || isImplied(read.value) || (held?.kind === 'text' && held.text === '');
  if (read.value && (!isEmpty || isNil(value))) return;
  read.value = value;
  read.inputs.push(value);
}

/** What a condition asks to be empty. */
function emptied(condition: Term | undefined, isEmpty: (term: Term) => boolean): Term | undefined {
  if (condition?.kind !== 'operation') return undefined;
  const { operator, operands } = condition;
  const [left, right] = operands;
  if (operator === 'not') return left;
  if (operator === 'or') return emptied(left, isEmpty);
  const [inner] = right?.kind === 'call' && right.given.length === 1 ? right.given : [right];
  const bound = inner?.kind === 'literal' ? plainLiteral(inner.literal) : undefined;
  // A zero may have a name, or be converted to the type of what it is compared with.
  const isNamed =
    operator === '==' && inner?.kind === 'name' && /empty|zero|none|unset/i.test(inner.name) && isEmpty(inner);
  if (!isNamed && !/^(== (0|nil|None|null|undefined|NULL|)|<= 0|< 1)$/.test(`${operator} ${bound}`)) return undefined;
  return left?.kind === 'call' && lastName(left) === 'len' ? left.given[0] : left;
}
