import type { Library } from '../machine/library.js';
import type { Command } from '../machine/option.js';
import { textOf, UNKNOWN, type Value } from '../machine/values.js';
import { unitsMatching } from '../source/unit.js';

export const COBRA = /\/cobra$/;

/** Which command a set of flags belongs to, and which commands stand below which. The flags themselves are pflag's. */
export const cobra: Library = {
  units: (files, program) => (program.uses(COBRA) ? unitsMatching(files, /\.AddCommand\(/) : []),

  call({ from, name, receiver, given }, run) {
    const command = from && COBRA.test(from) ? commandOf(receiver) : undefined;
    if (!from || !command) return undefined;
    if (/^(Persistent|Local)?Flags$/.test(name)) return { kind: 'outside', from, name, command };
    if (name !== 'AddCommand') return undefined;
    for (const child of given.flatMap((each) => commandOf(each) ?? []))
      run.seen.nestings.push({ parent: command, child });
    return UNKNOWN;
  },
};

/** A command is named by the first word of its `Use`. */
function commandOf(value: Value | undefined): Command | undefined {
  if (value?.kind !== 'struct') return undefined;
  return { name: textOf(value.fields.get('Use'))?.split(' ')[0], site: value.site };
}
