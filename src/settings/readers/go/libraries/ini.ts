import { keyBelow } from '../../../setting.js';
import type { Library } from '../machine/library.js';
import { type Option, typeByName } from '../machine/option.js';
import { textOf, UNKNOWN } from '../machine/values.js';
import { declarationsMatching } from '../source/declaration.js';

const PACKAGES = /\/ini(\.v\d)?$/;
const FROM = 'gopkg.in/ini.v1';

/** Chains such as `file.Section("server").Key("port").MustInt(80)`. */
export const ini: Library = {
  declarations: (files, program) =>
    program.uses(PACKAGES) ? declarationsMatching(files, /\.(Key|MapTo)\((?!\))/) : [],

  call({ name, from, receiver, given, site }, run) {
    // Programs often hide the library behind an interface of their own.
    if (!receiver || !(from ? PACKAGES.test(from) : run.machine.program.uses(PACKAGES))) return undefined;
    const [first] = given;
    const text = textOf(first);
    if (name === 'Section')
      return { kind: 'outside', from: FROM, name, within: text, isFromCaller: first?.isFromCaller };
    const section = receiver.kind === 'outside' ? receiver.within : undefined;
    // The keys are then made from the fields of a struct, by a rule that the program chooses.
    if (name === 'MapTo' && section) run.seen.options.push({ names: [section], opaque: true, inputs: [], site });
    if (name === 'Key' && given.length === 1) {
      const names = text && section !== undefined ? [keyBelow(section, text)] : [];
      const option: Option = { names, inputs: [first, section === undefined ? receiver : undefined], site };
      run.seen.options.push(option);
      return { kind: 'outside', from: FROM, name, option };
    }
    if (!from || !receiver.option || !/^(Must[A-Z]|In$)/.test(name)) return undefined;
    Object.assign(receiver.option, { value: first, type: typeByName(name.replace('Must', '')) });
    receiver.option.inputs.push(first);
    return UNKNOWN;
  },
};
