import type { Library } from '../machine/library.js';
import { textValue, UNKNOWN, type Value, wordValue } from '../machine/values.js';
import { declarationsMatching } from '../source/declaration.js';

/** Each gives the names and defaults of the flags, from the arguments of the call. */
const PRESETS: [packages: RegExp, flags: (given: Value[]) => Record<string, Value>][] = [
  [
    /\/exporter-toolkit\/web\/kingpinflag$/,
    ([, address]) => ({
      '--web.config.file': textValue(''),
      ...(address && { '--web.listen-address': address, '--web.systemd-socket': wordValue(false) }),
    }),
  ],
  [/\/common\/proms?log\/flag$/, () => ({ '--log.level': textValue('info'), '--log.format': textValue('logfmt') })],
];

/** Packages whose `AddFlags` declares flags for a program. One that moves its own flags there has lost none. */
export const presets: Library = {
  declarations: (files) =>
    declarationsMatching(
      files.filter((file) => PRESETS.some(([packages]) => file.uses(packages))),
      /\.AddFlags\(/,
    ),

  call({ from = '', name, given, site }, run) {
    const flags = name === 'AddFlags' && PRESETS.find(([packages]) => packages.test(from))?.[1](given);
    if (!flags) return undefined;
    for (const [flag, value] of Object.entries(flags))
      run.seen.options.push({ names: [flag], value, inputs: [value], site });
    return UNKNOWN;
  },
};
