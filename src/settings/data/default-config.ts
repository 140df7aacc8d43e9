import { remembered } from '../../base/once.js';
import { plainValue } from '../../base/value.js';
import { respelt } from '../../code/names.js';
import { isTable } from '../../formats/data/entries.js';
import { type DataDocument, type NestedEntry, nestedDocument } from '../../formats/data/format.js';
import { configFormatOf } from '../../formats/data/formats.js';
import { keyValue } from '../../formats/data/key-value.js';
import type { TreeEntry } from '../../upstream/git/blobs.js';
import { Collected } from '../collected.js';
import type { Project } from '../project.js';
import { type Default, named, namesOf, ownersOf, type Setting } from '../setting.js';
import { isOwnVariable } from '../variables.js';
import { citing, dataSettings } from './data-settings.js';

/** Spring, Micronaut and Quarkus. */
const OF_THE_JVM = /(^|\/)application\.(ya?ml|properties)$/;
const HOCON = /(^|\/)(reference|application)\.conf$/;
/** `${PORT:80}` in Spring and `${PORT:-80}` elsewhere. */
const PLACEHOLDER = /^\$\{\??([A-Z][A-Z\d_]*)(?::-?(?!\$)([^{}]*))?\}$/;
/** `<%= ENV['PORT'] || 80 %>`, `ENV.fetch('PORT', 80)` and `ENV.fetch('PORT') { 80 }` in the YAML of Rails. */
const IN_RUBY =
  /<%=\s*ENV(?:\[|\.fetch\()["'](\w+)["'][\])]?(?:\.presence)?\s*(?:(?:\|\||,|\{)\s*("[^"#]*"|'[^']*'|[\d.]+|true|false)\s*[)}]?\s*)?(-?%>)?/g;

/** The settings in a config file that the program loads first, and lays the user's over. */
export async function read(project: Project): Promise<Setting[]> {
  const found = new Collected();
  const lists = await Promise.all(project.files.map((file) => settingsIn(project, file)));
  for (const setting of lists.flat()) found.add(setting);
  return found.list();
}

async function settingsIn(project: Project, file: TreeEntry): Promise<Setting[]> {
  const { path } = file;
  const text = await project.text(file);
  if (text.includes('<%')) return variablesInRuby(path, text);
  // Any other file of a Rails application is read only for its variables.
  if (/^config\/[^/]+\.yml$/.test(path) && !/default|settings/.test(path) && !project.isNamed) return [];
  if (HOCON.test(path)) return hoconSettings(project, file, text);
  const format = configFormatOf(path, text);
  if (OF_THE_JVM.test(path)) {
    // Gradle fills in a resource as a template, in which `\${` stands for `${`.
    return jvmSettings(path, await project.documents(file, { format, text: text.replaceAll('\\${', '${') }));
  }
  const documents = await project.documents(file, { format });
  const settings = documents.flatMap((document) => dataSettings(path, inProduction(document))).map(withPlaceholder);
  return /appsettings\.json$/.test(path) ? settings.map((setting) => ({ ...setting, ignoresCase: true })) : settings;
}

/** A file that has a table for each environment gives the defaults of the one that users run. */
function inProduction(document: DataDocument): DataDocument {
  const { data } = document;
  if (!isTable(data) || !isTable(data.production) || !('development' in data || 'test' in data)) return document;
  return { data: data.production, lineOf: (path) => document.lineOf(['production', ...path]) };
}

/** A value that is only a variable makes that another name of the setting. One that holds others is not known. */
function withPlaceholder(setting: Setting): Setting {
  const value = setting.default.kind === 'value' ? setting.default.value : '';
  if (!/\$\{|^@[\w.-]+@$|\{\{/.test(value)) return setting;
  const [, variable, fallback] = PLACEHOLDER.exec(value) ?? [];
  if (!variable || !isOwnVariable(variable)) {
    return { ...setting, default: { kind: 'unknown', reason: 'it is made from other values', written: value } };
  }
  const given: Default = fallback === undefined ? { kind: 'none' } : { kind: 'value', value: plainValue(fallback) };
  return { ...setting, aliases: [...(setting.aliases ?? []), variable], default: given };
}

/** The same data with each dotted name made into tables. */
function undotted(documents: DataDocument[], respell = (name: string) => name): DataDocument {
  const entries: NestedEntry[] = [];
  const lines = new Map<string, number | undefined>();
  const visit = (document: DataDocument, data: unknown, path: string[]): void => {
    const names = path.flatMap((name) => name.split('.')).map(respell);
    const key = names.join('.');
    for (const each of [...ownersOf(key), key]) remembered(lines, each, () => document.lineOf(path));
    if (path.length > 0) entries.push([names, data, 0]);
    if (isTable(data)) for (const [name, inner] of Object.entries(data)) visit(document, inner, [...path, name]);
  };
  for (const document of documents) visit(document, document.data, []);
  return { data: nestedDocument('', entries).data, lineOf: (path) => lines.get(path.join('.')) };
}

/** These frameworks take `max-size`, `maxSize` and `max_size` for one name. What holds for a profile is no default. */
function jvmSettings(path: string, documents: DataDocument[]): Setting[] {
  const isProfile = ({ data }: DataDocument): boolean =>
    /"(on-profile|[\w.]*\.on-profile|(spring\.)?profiles)":"/.test(JSON.stringify(data));
  const general = documents
    .filter((document) => !isProfile(document))
    .map((document) => {
      const entries = Object.entries(isTable(document.data) ? document.data : {});
      return { ...document, data: Object.fromEntries(entries.filter(([name]) => !/^%|\[\d+\]/.test(name))) };
    });
  const kebab = (name: string): string => (/^[a-z]\w*$/.test(name) ? respelt(name, '-') : name);
  return dataSettings(path, undotted(general, kebab)).map((setting) => {
    const spellings = ['', '_'].map((mark) => setting.key.replace(/-(?=[^.]*$)/g, mark));
    return withPlaceholder({ ...setting, ...named([setting.key, ...spellings]), ignoresCase: true });
  });
}

/** In HOCON, `port = ${?PORT}` replaces the value before it only where that variable is set. */
async function hoconSettings(project: Project, file: TreeEntry, whole: string): Promise<Setting[]> {
  const parsed = async (text: string): Promise<Setting[]> => {
    const documents = await project.documents(file, { format: keyValue, text, isSample: true });
    return dataSettings(file.path, undotted(documents)).map(withPlaceholder);
  };
  const own = whole.replace(/^[ \t]*include\b.*/gm, '');
  const [last, given] = [await parsed(own), await parsed(own.replace(/^.*[=:] *\$\{\?\w+\} *$/gm, ''))];
  const defaults = new Map(given.map((setting) => [setting.key, setting]));
  return last.map((setting) => ({ ...(defaults.get(setting.key) ?? setting), ...named(namesOf(setting)) }));
}

function variablesInRuby(path: string, text: string): Setting[] {
  const cite = citing(path, text);
  const others = /^(?:development|test):.*(?:\n(?:[ \t#].*)?$)*/gm;
  // The tables of other environments have defaults of their own, unless production takes them over.
  const used = text.replace(others, (table) => (/^\S+ &/.test(table) ? table : table.replace(/./g, ' ')));
  return [...used.matchAll(IN_RUBY)].flatMap(({ 1: key = '', 2: fallback, 3: end, index }): Setting[] => {
    const plain: Default = fallback === undefined ? { kind: 'none' } : { kind: 'value', value: plainValue(fallback) };
    const given: Default = end ? plain : { kind: 'unknown', reason: 'it is worked out by a template' };
    return isOwnVariable(key) ? [{ key, default: given, citation: cite(index) }] : [];
  });
}
