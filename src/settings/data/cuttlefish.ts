import { groupBy } from '../../base/lists.js';
import { plainValue } from '../../base/value.js';
import { Collected } from '../collected.js';
import type { Project } from '../project.js';
import { ANY, type Citation, type Default, named, type Setting } from '../setting.js';
import { citing } from './data-settings.js';

// A Cuttlefish schema gives a program on the Erlang runtime its `key = value` config. It maps each key to an entry of
// an application's environment, and a key that is left out leaves that entry as the application ships it.

/** A list or a tuple has `items`. */
interface Term {
  text: string;
  items?: Term[];
  cite(): Citation;
}

const TOKENS = /%.*|\$\\?.|<<"[^"]*">>|"(?:\\.|[^"\\])*"|'[^']*'|[\w@-]+(?:\.\d+)?|[[\]{}]|\s[*/]\s/g;
/** What a value of each datatype looks like in Erlang. */
const DATATYPES: [names: RegExp, value: RegExp][] = [
  [/\b(integer|bytesize)\b/, /^-?\d+$/],
  [/\bfloat\b/, /^-?\d+\.\d+$/],
  [/\b(string|binary|file|directory)\b/, /^(<<)?"/],
  [/\b(atom|enum|flag|boolean)\b/, /^['a-z]/],
];
const LEFT_OPEN: Default = { kind: 'unknown', reason: 'the schema leaves its default to the application' };

export async function read(project: Project): Promise<Setting[]> {
  const found = new Collected();
  for (const file of project.likely((path) => path.endsWith('.schema') && !/(^|\/)tests?\//.test(path))) {
    const terms = termsIn(file.path, await project.text(file));
    const tagged = (tag: string): Term[][] =>
      terms.flatMap(({ items = [] }) => (items[0]?.text === tag ? [items] : []));
    const mappings = tagged('mapping');
    const environment = mappings.length > 0 ? await environmentBeside(project, file.path) : undefined;
    const scaling = tagged('translation').filter((items) => / ([*/]|div|bsl) /.test(items.map(flat).join(' ')));
    const scaled = new Set(scaling.map(([, target]) => plain(target)));
    const keys = new Set(mappings.map(([, key]) => plain(key)));
    for (const [target, group] of groupBy(mappings, ([, , each]) => plain(each))) {
      const shipped = scaled.has(target) ? undefined : target.split('.').slice(1).reduce(property, environment);
      // Of several keys for one entry, its value is the default of the one that could give it.
      const [giver, other] = group.filter(([, key, , options]) => shipped && couldGive(plain(key), options, shipped));
      for (const mapping of group) {
        const [tag, written, , options] = mapping as [Term, ...Term[]];
        const key = plain(written).replace(/\$\w+/g, ANY);
        const [alias, stated] = [property(options, 'alias'), property(options, 'default')];
        const given = mapping === giver && !other ? shipped : undefined;
        const list = key.replace(/\.\*$/, '');
        if (given?.items && !keys.has(list)) found.add({ key: list, default: defaultOf(given), citation: tag.cite() });
        // Any other key for the entry replaces that default.
        const rivals = given ? group.filter((each) => each !== mapping) : [];
        found.add({
          ...(rivals[0] && { switches: rivals.map(([, each]) => ({ key: plain(each), isOn: false })) }),
          ...named(alias ? [key, plain(alias)] : [key]),
          default: defaultOf(stated ?? (given?.items ? undefined : given)),
          citation: tag.cite(),
        });
      }
    }
  }
  return found.list();
}

/** The `env` of the application's resource file, or the `PROJECT_ENV` that erlang.mk makes that from. */
async function environmentBeside(project: Project, schema: string): Promise<Term | undefined> {
  const home = schema.replace(/priv\/(schema\/)?[^/]+$/, '');
  const isOwn = (path: string): boolean =>
    path.startsWith(home) && /^(Makefile|(src|ebin)\/\w+\.app(\.src)?)$/.test(path.slice(home.length));
  for (const file of project.all.filter(({ path }) => isOwn(path))) {
    const text = await project.text(file);
    const start = text.search(/(?<=^define PROJECT_ENV\s+|\{\s*env,\s*)\[/m);
    if (start >= 0) return termsIn(file.path, text, start)[0];
  }
  return undefined;
}

/** A key that ends in a name of the user's, as `hosts.$name` does, gives the items of a list. */
function couldGive(key: string, options: Term | undefined, value: Term): boolean {
  const datatype = flat(property(options, 'datatype')) || 'string';
  const fits = ({ text }: Term): boolean => DATATYPES.some(([names, form]) => names.test(datatype) && form.test(text));
  if (datatype.includes('duration')) return false;
  return key.includes('$') ? /^[^$]+\$\w+$/.test(key) && value.items?.every(fits) === true : fits(value);
}

function defaultOf(term: Term | undefined): Default {
  // A release fills in `{{name}}` as it is built.
  if (!term || (term.items ?? [term]).some(({ text }) => /[[{]/.test(text)) || term.text === '{') return LEFT_OPEN;
  const value = term.items ? `[${term.items.map((item) => JSON.stringify(plain(item))).join(', ')}]` : plain(term);
  return { kind: 'value', value: plainValue(value), citation: term.cite() };
}

function plain(term: Term | undefined): string {
  return term?.text.replace(/^(<<)?["']|["'](>>)?$/g, '') ?? '';
}

function flat(term: Term | undefined): string {
  return term?.items?.map(flat).join(' ') ?? term?.text ?? '';
}

/** `value` in a list that has `{name, value}`. */
function property(list: Term | undefined, name: string): Term | undefined {
  return list?.items?.find(({ items }) => items?.length === 2 && items[0]?.text === name)?.items?.[1];
}

function termsIn(path: string, whole: string, start = 0): Term[] {
  const cite = citing(path, whole);
  const open: Term[][] = [[]];
  for (const { 0: token, index } of whole.slice(start).matchAll(TOKENS)) {
    const term: Term = { text: token.trim(), cite: () => cite(start + index) };
    if (token === ']' || token === '}') open.length = Math.max(1, open.length - 1);
    else if (!/^[%$]/.test(token)) open.at(-1)?.push(term);
    if (token === '[' || token === '{') {
      term.items = [];
      open.push(term.items);
    }
  }
  return open[0] ?? [];
}
