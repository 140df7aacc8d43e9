import { groupBy } from '../../../base/lists.js';
import { plainValue } from '../../../base/value.js';
import type { File } from '../../../code/declaration.js';
import { plainLiteral } from '../../../code/literal.js';
import {
  type Assignment,
  innerStatements,
  isPointed,
  pathOf,
  type Statement,
  stringOf,
  type Term,
} from '../../../code/terms.js';
import { switchOf } from '../../../code/unset.js';
import { literalOf, textOf, type Value } from '../../../code/values.js';
import { kindOfName } from '../../setting.js';
import type { Library, Option } from '../../shapes/library.js';
import { isOwnVariable } from '../../variables.js';
import { PLAIN_NAME } from './structs/roots.js';

/** Fewer names than this in a `switch` or map are more likely a few special cases than a parser. */
const MIN_VARIABLES = 3;
const MIN_KEYS = 10;
const READS_CONFIG = /conf|setting|option/i;

/** Names that a program matches itself: the variables of the whole environment, or the keys of its config file. */
export const parsers: Library = {
  name: 'go',
  signs: /case "\w+"|"[A-Z\d_]+": /,
  isOpen: true,
  picks: ({ file, name, text }) =>
    (text.split(/case "[A-Z\d_]+"|"[A-Z\d_]+": /).length > MIN_VARIABLES && goesThroughEnvironment(file)) ||
    (READS_CONFIG.test(name) && text.split('case "').length > MIN_KEYS),
  choice(arms, scope, run) {
    const cases =
      arms.length < MIN_VARIABLES ? [] : arms.map(({ condition, body }) => ({ terms: matched(condition), body }));
    const all = new Set(cases.flatMap(({ terms }) => terms.map(stringOf)));
    const areVariables =
      [...all].filter((name = '') => isOwnVariable(name)).length >= MIN_VARIABLES &&
      goesThroughEnvironment(scope.declaration.file);
    if (!areVariables && (all.size < MIN_KEYS || !READS_CONFIG.test(scope.declaration.name))) return;
    const options = cases.flatMap(({ terms, body }): Option | [] => {
      const names = terms
        .flatMap((term) => stringOf(term) ?? [])
        .filter((name) => (areVariables ? isOwnVariable(name) : /^[a-z]\w*$/.test(name)));
      // `TOKEN_FILE` fills the same field as `TOKEN`, but with what the file holds.
      const isFile = names.some((name) => name.endsWith('_FILE') && all.has(name.replace(/_FILE$/, '')));
      const target = isFile ? undefined : storedIn(body);
      const origin = target && run.evaluator.evaluate(target, scope, run).origin;
      return terms[0] && names[0]
        ? { names, origin, inputs: [], site: scope.site(terms[0]), library: parsers, opaque: !areVariables && !target }
        : [];
    });
    // The top of a config is stored in the struct that holds the whole of it.
    const atTop = options.filter(
      ({ origin = [] }) =>
        origin.length === 1 && PLAIN_NAME.test(run.evaluator.types.ownerOf(origin[0])?.named?.name ?? ''),
    );
    if (areVariables || atTop.length >= MIN_KEYS) for (const option of options) run.note(option);
  },
  term(term, value, { declaration }, run) {
    if (
      term.kind !== 'record' ||
      value.kind !== 'record' ||
      value.type?.kind !== 'map' ||
      value.fields.size < MIN_VARIABLES
    )
      return;
    const areNames = [...value.fields].every(([name, entry]) => isOwnVariable(name) && entry.kind === 'record');
    for (const [name, site] of (areNames && goesThroughEnvironment(declaration.file) && value.keys) || []) {
      run.note<Option>({
        names: [name],
        value: defaultField(value.fields.get(name)),
        inputs: [],
        site,
        library: parsers,
      });
    }
  },
};

/** The other parsers of keys read tables further down, whose own keys are not known. */
export function withLargestParser(options: Option[]): Option[] {
  const isKey = ({ library, names: [name = ''] }: Option): boolean => library === parsers && kindOfName(name) === 'key';
  const byParser = groupBy(
    options.filter(isKey),
    ({ site: { declaration } }) => `${declaration.file.path} ${declaration.start}`,
  );
  const [largest = []] = [...byParser.values()].sort((a, b) => b.length - a.length);
  return [...options.filter((each) => !isKey(each)), ...largest];
}

/** `append(os.Environ(), …)` and `cmd.Env = os.Environ()` only pass the environment on. */
function goesThroughEnvironment({ program, folder }: File): boolean {
  return program
    .inFolder(folder)
    .some(({ text }) => /\bos\.Environ\(\)(?<!(append\(|Env ?[:=] *)os\.Environ\(\))/.test(text));
}

/** The field that is named for the default, or else the value that an entry holds twice: as text, and parsed. */
function defaultField(entry: Value | undefined): Value | undefined {
  const fields = entry?.kind === 'record' ? [...entry.fields] : [];
  const twins = fields.flatMap(([, text]) =>
    fields.flatMap(([, other]) => (other !== text && asParsed(text, other)) || []),
  );
  const value = fields.find(([name]) => /^def(ault)?(val(ue)?)?$/i.test(name))?.[1] ?? twins[0];
  return textOf(value) === '' ? undefined : value;
}

/** The value of a text that `parsed` was made from. A list, or a time in a unit of its own, is best shown as it is typed. */
function asParsed(text: Value, parsed: Value): Value | undefined {
  const [typed, literal] = [textOf(text), literalOf(parsed)];
  if (typed === undefined || !literal) return undefined;
  if ([plainValue(typed), String(switchOf(typed))].includes(plainLiteral(literal))) return parsed;
  const isList = literal.kind === 'list' && literal.items.map(plainLiteral).join() === typed;
  return isList || (literal.kind === 'number' && literal.unit && Number(literal.number) % Number(typed) === 0)
    ? text
    : undefined;
}

/** The texts that a condition compares something with. */
function matched(condition: Term | undefined): Term[] {
  if (condition?.kind !== 'operation') return [];
  if (condition.operator === 'or') return condition.operands.flatMap(matched);
  return condition.operator === '==' ? condition.operands.slice(1).filter((each) => stringOf(each)) : [];
}

/** The one field that an arm stores the value in. After a negation or a sum, the field means something else. */
function storedIn(body: Statement[]): Term | undefined {
  const assignments = (each: Statement): Assignment[] =>
    each.kind === 'assign' ? [each] : each.kind === 'loop' ? [] : innerStatements(each).flatMap(assignments);
  const stores = body.flatMap(assignments).filter(({ targets }) => targets[0]?.kind === 'member');
  const isPlain = (term: Term): boolean =>
    term.kind === 'call' ? term.given.every(isPlain) : term.kind !== 'operation' || isPointed(term);
  const arePlain = stores.every(({ values }) => values.every((term) => term.kind !== 'literal' && isPlain(term)));
  const targets = stores.map((store) => store.targets[0]);
  return arePlain && new Set(targets.map(pathOf)).size === 1 ? targets[0] : undefined;
}
