import { flagName } from '../../../setting.js';
import type { Library } from '../machine/library.js';
import { type Call, type Option, typeByName } from '../machine/option.js';
import { NIL, textOf, UNKNOWN, type Value, wordValue } from '../machine/values.js';
import { declarationsMatching } from '../source/declaration.js';

const PACKAGES = /\/(kingpin|fisk)(\.v\d|\/v\d)?$/;
const FROM = 'github.com/alecthomas/kingpin';

/** Any other call says what type the flag has, and ends the chain. */
const MODIFIERS = /^(Hidden|Required|PlaceHolder|Help|Hint\w+|(Pre)?Action|NoEnvar|IsSetByUser)$/;

/** Chains such as `app.Flag("port", "help").Default("80").Int()`. */
export const kingpin: Library = {
  declarations: (files, program) => (program.uses(PACKAGES) ? declarationsMatching(files, /\.\s*Flag\((?!\))/) : []),

  call(call, run) {
    const { name, from, receiver, given, site } = call;
    // Programs often hide the library behind an interface of their own.
    if (from ? !PACKAGES.test(from) : !receiver || !run.machine.program.uses(PACKAGES)) return undefined;
    const command = receiver?.kind === 'outside' ? receiver.command : undefined;
    const text = textOf(given[0]);
    if (name === 'Command' && given.length === 2) {
      const words = [command?.name ?? [], text ?? []].flat();
      return { kind: 'outside', from: FROM, name, command: { name: words.join(' ') || undefined } };
    }
    if (name === 'Flag' && given.length === 2) {
      const names = text ? [flagName(text)] : [];
      const option: Option = { names, description: textOf(given[1]), command, inputs: [given[0]], site };
      run.seen.options.push(option);
      return { kind: 'outside', from: FROM, name, option };
    }
    return from && receiver?.option ? chained(receiver.option, call, receiver) : undefined;
  },
};

function chained(option: Option, { name, given }: Call, clause: Value): Value {
  const [first] = given;
  const [main] = option.names;
  const text = textOf(first);
  if (name === 'Default') {
    option.value = given.length > 1 ? { kind: 'list', items: given } : first;
    option.inputs.push(...given);
  } else if (/^(Short|Envar|OverrideDefaultFromEnvar)$/.test(name)) {
    if (main && text) option.names.push(name === 'Short' ? flagName(text) : text);
  } else if (!MODIFIERS.test(name)) {
    option.type = name.startsWith('Counter') ? 'integer' : typeByName(name.replace(/Var$/, ''));
    if (name.endsWith('Var')) option.origin = first?.origin;
    if (name.startsWith('Enum')) option.choices = given.flatMap((each) => textOf(each) ?? []);
    if (option.type === 'boolean' && main) {
      option.value ??= { ...wordValue(false), site: option.site };
      option.negated = [main.replace('--', '--no-')];
      option.names.push(...option.negated);
    }
    option.value ??= { ...NIL, site: option.site };
    return UNKNOWN;
  }
  return clause;
}
