import type { Library } from '../machine/library.js';
import type { Command } from '../machine/option.js';
import { textOf, UNKNOWN, unknownFrom, type Value } from '../machine/values.js';
import { declarationsMatching } from '../source/declaration.js';

export const COBRA = /\/cobra$/;

/** Which command a set of flags belongs to, and which commands stand below which. The flags themselves are pflag's. */
export const cobra: Library = {
  declarations: (files, program) => (program.uses(COBRA) ? declarationsMatching(files, /\.AddCommand\(/) : []),

  call(call, run) {
    const { from, name, receiver, given } = call;
    if (!from || !COBRA.test(from) || !receiver) return undefined;
    const command = commandOf(receiver);
    if (/^(Persistent|Local)?Flags$/.test(name))
      return { kind: 'outside', from, name, command, isFromCaller: isFromCaller(receiver) };
    if (name !== 'AddCommand') return undefined;
    // Only the callers of this function know which command that is.
    if (isFromCaller(receiver)) run.seen.rules.push({ ...call, given: [{ ...UNKNOWN, isFromCaller: true }] });
    else if (command) {
      for (const child of given.flatMap((each) => commandOf(each) ?? []))
        run.seen.nestings.push({ parent: command, child });
    }
    return UNKNOWN;
  },
};

/** A command is named by the first word of its `Use`. */
function commandOf(value: Value | undefined): Command | undefined {
  if (value?.kind !== 'struct') return undefined;
  return { name: textOf(value.fields.get('Use'))?.split(' ')[0], site: value.site };
}

/** Whether the command, or its name, is a parameter. */
function isFromCaller(command: Value): boolean | undefined {
  return unknownFrom(command.kind === 'struct' ? command.fields.get('Use') : command).isFromCaller;
}
