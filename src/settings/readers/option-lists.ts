import { stringOf, type Term } from '../../formats/code/terms/term.js';
import type { Project } from '../project.js';
import type { Citation, Setting } from '../setting.js';
import { isNamedForSettings, runsInBrowser } from './script/config-paths.js';
import { type Declared, settingsOf, typeOf } from './script/declared.js';
import { entriesOf, follow, propertiesOf } from './script/follow.js';
import { type Module, Modules } from './script/modules.js';
import { type Code, is } from './script/scope.js';
import { choicesOf, defaultOf, textOf, textsOf } from './script/values.js';

const NAME = /options|settings|config|flags|definitions|^default$/i;
/** A shorter list more likely describes a form or a plugin. */
const MIN_OPTIONS = 8;

interface Listed {
  name: string;
  properties: Map<string, Code>;
  citation: Citation;
}

/** A project's own table of options: `[{ name, type, default }]`, or `{ name: { type, default } }`. */
export async function read(project: Project): Promise<Setting[]> {
  const files = project.likely((path) => isNamedForSettings(path) && !runsInBrowser(path));
  const modules = await new Modules(project).containing(['default:', '"default":', "'default':"], files);
  return settingsOf((await Promise.all(modules.map(tablesOf))).flat());
}

async function tablesOf({ scope }: Module): Promise<Declared[]> {
  const declared: Declared[] = [];
  for (const { name, value } of scope.block.bindings) {
    const options =
      value && value.kind !== 'import' && NAME.test(name) ? await listedIn(await follow(scope.code(value))) : [];
    const having = (...keys: string[]): number =>
      options.filter(({ properties }) => keys.some((key) => properties.has(key))).length;
    if (having('type', 'description') >= MIN_OPTIONS && having('default') >= options.length / 4) {
      declared.push(...(await Promise.all(options.map(option))));
    }
  }
  return declared;
}

async function listedIn(table: Code): Promise<Listed[]> {
  const items = is(table, 'list')
    ? table.term.items.map((item) => ({ key: undefined, value: table.scope.code(item), at: item.at }))
    : await entriesOf(table);
  const listed: Listed[] = [];
  for (const { key, value, at } of items ?? []) {
    const properties = await propertiesOf(value);
    const name = key ?? (await textOf(properties.get('name') ?? properties.get('key')));
    if (name && /^[\w.-]+$/.test(name) && properties.size > 0)
      listed.push({ name, properties, citation: value.scope.module.cite(at) });
  }
  return listed;
}

async function option({ name, properties, citation }: Listed): Promise<Declared> {
  return {
    names: [name, ...(await textsOf(properties.get('env')))],
    default: await defaultOf(properties.get('default'), name),
    type: await typeOf(properties.get('type')),
    description: await textOf(properties.get('description')),
    choices: await choicesIn(properties.get('choices')),
    ...((await textOf(properties.get('type'))) === 'object' && { opaque: true }),
    citation,
  };
}

/** A choice is a value, or an object that describes its `value`. */
async function choicesIn(code: Code | undefined): Promise<string[] | undefined> {
  const list = code && (await follow(code));
  if (!is(list, 'list')) return choicesOf(list);
  const bare = (item: Term): Term =>
    (item.kind === 'record' && item.entries.find(({ key }) => stringOf(key) === 'value')?.value) || item;
  return choicesOf(list.scope.code({ ...list.term, items: list.term.items.map(bare) }));
}
