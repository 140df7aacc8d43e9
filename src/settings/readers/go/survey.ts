import { setImmediate } from 'node:timers/promises';
import { HAS_FALLBACK } from './machine/fallbacks.js';
import type { Machine } from './machine/machine.js';
import type { Seen } from './machine/option.js';
import type { Run } from './machine/run.js';
import { literalOf, type Value } from './machine/values.js';
import { type File, type Unit, unitsMatching } from './source/unit.js';

/** How many wrappers may stand between a library and the place that names a setting. */
const MAX_WRAPPERS = 6;

/**
 * Goes through each declaration that uses a library. Where a name or default turns out to be a parameter, the function
 * is a wrapper, and its callers are gone through in turn.
 */
export async function survey(files: File[], machine: Machine): Promise<Seen> {
  const { program, libraries } = machine;
  const runs = new Map<Unit, Run>();
  let units = [
    ...libraries.flatMap((each) => each.units?.(files, program) ?? []),
    ...unitsMatching(files, HAS_FALLBACK),
  ];
  const isOurs = new Set(files);
  for (let round = 0; round <= MAX_WRAPPERS && units.length > 0; round++) {
    const read = [...new Set(units)];
    for (const unit of read) {
      runs.set(unit, machine.read(unit));
      // Syntax trees are freed only between tasks.
      await setImmediate();
    }
    const wrappers = read.filter((unit) => !machine.wrappers.has(unit) && needsCallers(runs.get(unit) as Run));
    for (const unit of wrappers) machine.addWrapper(unit);
    units = wrappers.flatMap((unit) => callersOf(unit, machine)).filter(({ file }) => isOurs.has(file));
  }
  const followed = new Set([...runs.values()].flatMap((run) => [...run.followed]));
  const all = [...runs.values()].map(({ seen }) => seen);
  return {
    options: [...runs].flatMap(([unit, { seen }]) =>
      seen.options.filter(({ names, inputs }) => names.length > 0 && !(followed.has(unit) && inputs.some(isParameter))),
    ),
    decodings: all.flatMap(({ decodings }) => decodings),
    fallbacks: all.flatMap(({ fallbacks }) => fallbacks),
    nestings: all.flatMap(({ nestings }) => nestings),
    rules: all.flatMap(({ rules }) => rules).filter(({ given }) => !given.some(isParameter)),
  };
}

function isParameter(value: Value | undefined): boolean {
  return value?.isGiven === true && !literalOf(value);
}

function needsCallers({ seen }: Run): boolean {
  const targets = seen.decodings.filter(({ format, target }) => format && target.type?.kind !== 'struct');
  return [
    ...seen.options.flatMap(({ inputs }) => inputs),
    ...targets.map(({ target }) => target),
    ...seen.rules.flatMap(({ given }) => given),
  ].some(isParameter);
}

function callersOf(wrapper: Unit, { program }: Machine): Unit[] {
  const { folder } = wrapper.file;
  const files = /^\p{Lu}/u.test(wrapper.name) ? program.filesSeeing(folder) : program.filesOf(folder);
  const isMethod = wrapper.names[0] !== wrapper.name;
  return unitsMatching(files, new RegExp(`${isMethod ? '\\.\\s*' : '(?<!func )\\b'}${wrapper.name}[([]`));
}
