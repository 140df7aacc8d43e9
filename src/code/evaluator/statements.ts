import type { Run } from '../run.js';
import type { Scope } from '../scope.js';
import { type Arm, pathOf, type Statement, type Term } from '../terms.js';
import { noteFallback, settleOverrides, unreached } from '../unset.js';
import { integerValue, itemsOf, NIL, textValue, UNKNOWN, unknownFrom, type Value } from '../values.js';
import { assign, declare } from './assignments.js';
import { typeValue } from './expressions.js';
import { itemOf } from './members.js';
import { holds } from './operators.js';

/** How a block was left before its end, where that is certain. */
type Ending = 'return' | 'leave' | undefined;

export function execute(statements: Statement[], scope: Scope, run: Run): Ending {
  // A function may be called above the place where it is written.
  for (const each of statements) {
    const func = each.kind === 'assign' && each.declares === 'constant' ? each.values[0] : undefined;
    if (func?.kind === 'function' && func.name)
      scope.variables.set(func.name, { kind: 'function', name: func.name, func, scope });
  }
  for (const [index, statement] of statements.entries()) {
    const ending = step(statement, scope, run);
    if (!ending) continue;
    run.aside(() => {
      for (const rest of statements.slice(index + 1)) step(rest, scope, run);
    });
    return ending;
  }
  return undefined;
}

function step(statement: Statement, scope: Scope, run: Run): Ending {
  const { evaluate, callValue, types } = run.evaluator;
  switch (statement.kind) {
    case 'assign':
      assign(statement, scope, run);
      return undefined;
    case 'type': {
      const { name, type, marks, isAlias } = statement;
      const named = { ...scope.site(statement), name, marks };
      const value = typeValue(isAlias ? types.of(type, scope) : types.declared(type, named, scope), run);
      run.write(scope.root.variables, name, value);
      return undefined;
    }
    case 'term':
      if (statement.term.kind === 'call') callValue(statement.term, scope, run, false);
      else evaluate(statement.term, scope, run);
      return undefined;
    case 'return': {
      const named = (run.frame.func?.results ?? []).map(({ name }) => scope.holderOf(name)?.get(name) ?? UNKNOWN);
      const items = statement.values.length > 0 ? statement.values.map((term) => evaluate(term, scope, run)) : named;
      for (const finding of items[0]?.findings ?? []) finding.isReturned = true;
      run.frame.results.push(items.length > 1 ? { kind: 'list', items, isTuple: true } : (items[0] ?? NIL));
      return 'return';
    }
    case 'throw':
      return 'return';
    case 'leave':
      return run.frame.loops > 0 ? 'leave' : undefined;
    case 'choice':
      return choose(statement.arms, scope, run);
    case 'loop':
      return loop(statement, scope, run);
    case 'block':
      return statement.isTest && !run.readsTests ? undefined : execute(statement.body, scope.inner(), run);
  }
}

/** Takes the arm that is known to hold. Arms that may hold leave their writes unknown, and the rest only declare. */
function choose(arms: Arm[], scope: Scope, run: Run): Ending {
  if (run.frame.explores) for (const observer of run.observers) observer.choice?.(arms, scope, run);
  const overrides = run.overrides.length;
  let [isOpen, isDecided] = [false, false];
  const endings = new Set<Ending>();
  for (const arm of arms) {
    const tests = run.tested.length;
    const isTaken = arm.condition ? holds(arm.condition, scope, run) : true;
    noteFallback(arm, scope, run);
    const take = (): Ending => execute(arm.body, scope.inner(), run);
    const doubt = isGuard(arm.condition) ? 0 : 1;
    run.doubts += doubt;
    if (isDecided || isTaken === false) unreached(take, isTaken === false ? run.tested.slice(tests) : [], run);
    else if (isTaken && !isOpen) endings.add(take());
    else run.possibly(() => endings.add(take()));
    run.doubts -= doubt;
    isDecided ||= isTaken === true;
    isOpen ||= isTaken === undefined;
  }
  settleOverrides(overrides, run);
  return isDecided && endings.size === 1 ? [...endings][0] : undefined;
}

/** `if c.TLS != nil` only asks whether a table is there. */
function isGuard(condition: Term | undefined): boolean {
  const [left, right] = condition?.kind === 'operation' && condition.operator === '!=' ? condition.operands : [];
  return pathOf(left) !== undefined && right?.kind === 'literal' && right.literal.kind === 'word';
}

/** Goes through each item where they are known, and otherwise once through an item that may be any. */
function loop({ over, key, item, body }: Extract<Statement, { kind: 'loop' }>, scope: Scope, run: Run): Ending {
  const whole = over ? run.evaluator.evaluate(over, scope, run) : UNKNOWN;
  const turn = (place: Value, value: Value): Ending => {
    const inner = scope.inner();
    if (key) declare(key, place, inner);
    // Where a loop has no name for the key, going through a table gives its keys.
    if (item) declare(item, !key && whole.kind === 'record' ? place : value, inner);
    run.frame.loops++;
    const ending = execute(body, inner, run);
    run.frame.loops--;
    return ending;
  };
  const anyTurn = (): Ending => turn(unknownFrom(whole), whole.path ? UNKNOWN : itemOf(whole));
  const turns =
    whole.kind === 'record' && !whole.isOpen
      ? [...whole.fields].map(([name, value]) => [{ ...textValue(name), site: whole.keys?.get(name) }, value] as const)
      : itemsOf(whole)?.map((value, at) => [integerValue(at), value] as const);
  if (turns?.length === 0) run.aside(anyTurn);
  for (const [place, value] of turns ?? []) {
    if (run.isSpent) break;
    if (turn(place, value) === 'return') return 'return';
  }
  if (!turns || run.isSpent) run.possibly(anyTurn);
  return undefined;
}
