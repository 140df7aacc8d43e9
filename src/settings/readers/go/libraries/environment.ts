import { type Arm, pathOf, type Statement, type Term } from '../../../../formats/code/languages/go/syntax.js';
import { isOwnVariable } from '../../../variables.js';
import type { Library } from '../library.js';
import { textOf, textValue, UNKNOWN, type Value, wordValue } from '../machine/values.js';
import type { Option } from '../option.js';
import type { Program } from '../program.js';
import { type File, unitsMatching } from '../unit.js';

/** Fewer names than this in a `switch` or map are more likely a few special cases than a parser. */
const MIN_NAMES = 3;

/** Environment variables: read one by one, or matched by name in a package that goes through all of them. */
export const environment: Library = {
  units: (files, program) => [
    ...unitsMatching(files, /\.(Getenv|LookupEnv)\(/),
    ...unitsMatching(
      files.filter((file) => isParser(file, program)),
      /case "[A-Z]\w+"|"[A-Z\d_]+": /,
    ),
  ],

  call({ from, name, given: [written], site }, run) {
    if ((from !== 'os' && from !== 'syscall') || !/^(Getenv|LookupEnv)$/.test(name)) return undefined;
    const variable = textOf(written) ?? '';
    // The system's own variables are set, to something that cannot be known.
    if (variable && !isOwnVariable(variable)) return UNKNOWN;
    const names = variable ? [variable] : [];
    const option: Option = { names, isRead: true, inputs: [written], site };
    run.seen.options.push(option);
    const empty: Value = { ...textValue(''), variables: names, option, site };
    if (empty.kind === 'literal') empty.implied = true;
    return name === 'Getenv' && from === 'os'
      ? empty
      : { kind: 'tuple', items: [empty, { ...wordValue(false), option }] };
  },

  choice(arms, scope, run) {
    const named = arms.filter(({ condition }) => matched(condition).length > 0);
    if (named.length < MIN_NAMES || !isParser(scope.unit.file, run.machine.program)) return;
    for (const { condition, body } of named) {
      const [first, ...others] = matched(condition);
      const target = storedIn(body);
      const origin = target && run.machine.evaluate(target, scope, run).origin;
      const names = [first, ...others].flatMap((each) => each?.name ?? []);
      run.seen.options.push({ names, origin, inputs: [], site: { unit: scope.unit, at: first?.at ?? 0 } });
    }
  },

  composite(value, run) {
    if (value.kind !== 'map' || !value.site || value.entries.length < MIN_NAMES) return;
    const areNames = value.entries.every(
      ([key, entry]) => isOwnVariable(textOf(key) ?? '') && entry.kind !== 'literal',
    );
    if (!areNames || !isParser(value.site.unit.file, run.machine.program)) return;
    for (const [key, entry] of value.entries) {
      const fields = entry.kind === 'struct' ? [...entry.fields] : [];
      const given = fields.find(([name]) => /^(def(ault)?|raw)(Val(ue)?)?$/i.test(name))?.[1];
      run.seen.options.push({ names: [textOf(key) ?? ''], value: given, inputs: [], site: key.site ?? value.site });
    }
  },
};

/** `append(os.Environ(), …)` and `cmd.Env = os.Environ()` only pass the environment on. */
function isParser({ folder }: File, program: Program): boolean {
  return program.packageHas(folder, String.raw`(?<!append\(|Env ?[:=] *)\bos\.Environ\(\)`);
}

/** The names of variables that a condition compares something with. */
function matched(condition: Arm['condition']): { name: string; at: number }[] {
  if (condition?.kind !== 'binary') return [];
  const { operator, left, right } = condition;
  if (operator === '||') return [...matched(left), ...matched(right)];
  if (operator !== '==' || right.kind !== 'literal' || right.literal.kind !== 'text') return [];
  return isOwnVariable(right.literal.text) ? [{ name: right.literal.text, at: right.at }] : [];
}

/** The one field that an arm stores the value in. With a constant or a negation, the field means something else. */
function storedIn(body: Statement[]): Term | undefined {
  const stores = assignmentsIn(body).filter(({ targets }) => targets[0]?.kind === 'member');
  const isPlain = stores.every(({ values }) => values[0]?.kind === 'call' || values[0]?.kind === 'name');
  return isPlain && new Set(stores.map(({ targets }) => pathOf(targets[0]))).size === 1
    ? stores[0]?.targets[0]
    : undefined;
}

function assignmentsIn(body: Statement[]): Extract<Statement, { kind: 'assign' }>[] {
  return body.flatMap((each) => {
    if (each.kind === 'choice') return each.arms.flatMap((arm) => assignmentsIn(arm.body));
    return each.kind === 'block' ? assignmentsIn(each.body) : each.kind === 'assign' ? each : [];
  });
}
