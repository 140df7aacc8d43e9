import { cached } from '../../../base/once.js';
import type { File, Site } from '../../../code/declaration.js';
import type { Program } from '../../../code/program.js';
import { lastName } from '../../../code/terms.js';
import { NIL, textOf } from '../../../code/values.js';
import type { Library, Option } from '../../shapes/library.js';
import { settingsOf } from '../../shapes/options.js';

const SAMPLE = /(^|\/)(settings|config)([._-](example|sample|default|template|dist))*\.[cm]?[jt]s$/;
const HOLDERS = ['settings', 'config'];
const MIN_COMMENTED = 8;
/** A report of the settings prints such a word for one that is missing. */
const LABEL = /^(unset|not set|unknown|undefined|n\/a)$/i;

/**
 * A module that users copy and edit, with most of its keys commented out. It gives the names, and the defaults are what
 * the code falls back on, as in `settings.port || 80`.
 */
export const settingsModule: Library = {
  name: 'settings-module',
  signs: /\b(settings|config)\.\w+\)? ?(\|\||\?\?|===? undefined)|if \(!(settings|config)\.\w+\)/,
  picks: ({ file }) => keysOf(file.program).size > 0,
  isOpen: true,
  rows: [
    {
      declares: 'key',
      call: /^\[\]$/,
      takes: ['name'],
      reads: NIL,
      accepts: ({ term, site }) =>
        term.kind === 'member' &&
        HOLDERS.includes(lastName(term.of)) &&
        keysOf(site.declaration.file.program).has(term.name),
    },
  ],
  settings(options, context) {
    const { program } = context.evaluator;
    const assigns = (file: File, key?: string): boolean =>
      HOLDERS.some((name) => program.writesTo(file, name).some(({ field }) => field === key));
    const files = [...new Set(options.map(({ site }) => site.declaration.file))];
    const reads = options.map((option): Option => {
      const [key] = option.names;
      // Where a file fills the key in, the fallbacks of the others never apply.
      const isLate = !assigns(option.site.declaration.file, key) && files.some((file) => assigns(file, key));
      return isLate || LABEL.test(textOf(option.value) ?? '') ? { ...option, value: undefined } : option;
    });
    const listed = [...keysOf(program)].flatMap(([key, site]): Option | [] =>
      context.files.includes(site.declaration.file) ? { names: [key], inputs: [], site, library: settingsModule } : [],
    );
    // The value of any key may be a table.
    return settingsOf([...listed, ...reads], context).map((each) => ({
      ...each,
      opaque: each.default.kind !== 'value',
    }));
  },
};

const keysOf = cached(({ files }: Program) => new Map(files.filter(({ path }) => SAMPLE.test(path)).flatMap(keysIn)));

/** The keys at the top of what a module exports, whether they are commented out or not. */
function keysIn({ declarations }: File): [string, Site][] {
  const declaration = declarations.find(({ text }) => /^(module\.exports =|export default) \{/m.test(text));
  const indent = /^[ \t]+(?=(\/\/ ?)?\w+ ?:)/m.exec(declaration?.text ?? '')?.[0];
  if (!declaration || !indent) return [];
  const lines = [...declaration.text.matchAll(new RegExp(`^${indent}(// ?)?([a-z]\\w*) ?:(?!//)`, 'gm'))];
  return lines.filter(([, comment]) => comment).length < MIN_COMMENTED
    ? []
    : lines.map(({ 2: key = '', index }) => [key, { declaration, start: index, end: index }]);
}
