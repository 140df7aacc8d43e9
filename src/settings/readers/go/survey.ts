import { setImmediate } from 'node:timers/promises';
import { HAS_FALLBACK } from './machine/fallbacks.js';
import type { Machine } from './machine/machine.js';
import type { Seen } from './machine/option.js';
import type { Run } from './machine/run.js';
import { literalOf, type Value } from './machine/values.js';
import { type Declaration, declarationsMatching, type File } from './source/declaration.js';

/** How many wrappers may stand between a library and the place that names a setting. */
const MAX_WRAPPERS = 6;

/**
 * Goes through each declaration that uses a library. Where a name or default turns out to be a parameter, the function
 * is a wrapper, and its callers are gone through in turn.
 */
export async function survey(files: File[], machine: Machine): Promise<Seen> {
  const { program, libraries } = machine;
  const runs = new Map<Declaration, Run>();
  let declarations = [
    ...libraries.flatMap((each) => each.declarations?.(files, program) ?? []),
    ...declarationsMatching(files, HAS_FALLBACK),
  ];
  const isOurs = new Set(files);
  for (let round = 0; round <= MAX_WRAPPERS && declarations.length > 0; round++) {
    const read = [...new Set(declarations)];
    for (const declaration of read) {
      runs.set(declaration, machine.read(declaration));
      // Syntax trees are freed only between tasks.
      await setImmediate();
    }
    const wrappers = read.filter(
      (declaration) => !machine.wrappers.has(declaration) && needsCallers(runs.get(declaration) as Run),
    );
    for (const declaration of wrappers) machine.addWrapper(declaration);
    declarations = wrappers
      .flatMap((declaration) => callersOf(declaration, machine))
      .filter(({ file }) => isOurs.has(file));
  }
  const followed = new Set([...runs.values()].flatMap((run) => [...run.followed]));
  const all = [...runs.values()].map(({ seen }) => seen);
  return {
    options: [...runs].flatMap(([declaration, { seen }]) =>
      seen.options.filter(
        ({ names, inputs }) => names.length > 0 && !(followed.has(declaration) && inputs.some(isParameter)),
      ),
    ),
    decodings: all.flatMap(({ decodings }) => decodings),
    fallbacks: all.flatMap(({ fallbacks }) => fallbacks),
    nestings: all.flatMap(({ nestings }) => nestings),
    rules: all.flatMap(({ rules }) => rules).filter(({ given }) => !given.some(isParameter)),
  };
}

function isParameter(value: Value | undefined): boolean {
  return value?.isFromCaller === true && !literalOf(value);
}

function needsCallers({ seen }: Run): boolean {
  const targets = seen.decodings.filter(({ format, target }) => format && target.type?.kind !== 'struct');
  return [
    ...seen.options.flatMap(({ inputs }) => inputs),
    ...targets.map(({ target }) => target),
    ...seen.rules.flatMap(({ given }) => given),
  ].some(isParameter);
}

function callersOf(wrapper: Declaration, { program }: Machine): Declaration[] {
  const { folder } = wrapper.file;
  const files = /^\p{Lu}/u.test(wrapper.name) ? program.filesSeeing(folder) : program.filesOf(folder);
  const isMethod = wrapper.names[0] !== wrapper.name;
  return declarationsMatching(files, new RegExp(`${isMethod ? '\\.\\s*' : '(?<!func )\\b'}${wrapper.name}[([]`));
}
