import { isOwnVariable } from '../../../variables.js';
import type { Library } from '../machine/library.js';
import type { Option } from '../machine/option.js';
import { textOf, UNKNOWN, wordValue, zeroOf } from '../machine/values.js';
import { declarationsMatching } from '../source/declaration.js';

/** Environment variables that are read one by one. Each is taken to be unset, so the code goes on to its default. */
export const environment: Library = {
  declarations: (files) => declarationsMatching(files, /\.(Getenv|LookupEnv)\(/),

  call({ from, name, given: [written], site }, run) {
    if ((from !== 'os' && from !== 'syscall') || !/^(Getenv|LookupEnv)$/.test(name)) return undefined;
    const variable = textOf(written);
    // The system's own variables are set, to something that cannot be known.
    if (variable && !isOwnVariable(variable)) return UNKNOWN;
    const names = variable ? [variable] : [];
    const option: Option = { names, isRead: true, inputs: [written], site };
    run.seen.options.push(option);
    const empty = { ...zeroOf({ kind: 'string' }), readFrom: names, option, site };
    if (name === 'Getenv' && from === 'os') return empty;
    return { kind: 'tuple', items: [empty, { ...wordValue(false), option }] };
  },
};
