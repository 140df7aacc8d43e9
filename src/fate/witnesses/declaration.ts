import { successorIn } from '../../code/deprecation.js';
import type { Catalog } from '../../settings/catalog.js';
import type { Setting } from '../../settings/setting.js';
import { keyOfVariable } from '../../settings/spelling.js';
import type { Name, Testimony } from '../fate.js';
import { spellingsOfFlag } from '../spellings.js';
import { sample } from './described.js';

/** The settings that a name stands for: one for each program or subcommand that has it. */
export function settingsNamed({ name, kind, command }: Name, catalog: Catalog, project: string): Setting[] {
  if (kind === 'identifier' || kind === 'command') return [];
  // Many programs take any key as a flag.
  const spellings = kind === 'flag' ? [name, ...spellingsOfFlag(name), name.replace(/^--?/, '')] : [name];
  const found = spellings.find((each) => catalog.find(each));
  if (found) return ofCommand(catalog.findAll(found), command, catalog);
  const key =
    catalog.findInEntry(name)?.setting.key ?? (kind === 'variable' && keyOfVariable(name, catalog, [project]));
  return key ? catalog.findAll(key) : [];
}

function commandsOf({ command, sharedBy = [] }: Setting): string[] {
  return [command, ...sharedBy.map((each) => each.command)].flatMap((each) => each ?? []);
}

/** A flag of another subcommand does not count, as long as the reader has seen this one's own flags. */
function ofCommand(settings: Setting[], typed: string | undefined, catalog: Catalog): Setting[] {
  const isTyped = (setting: Setting): boolean => commandsOf(setting).some((each) => `${typed} `.startsWith(`${each} `));
  const own = settings.filter((setting) => !setting.command || isTyped(setting));
  return typed && (own.length > 0 || catalog.settings.some(isTyped)) ? own : settings;
}

/** What the settings readers found. */
export function fromDeclarations(name: Name, catalog: Catalog, project: string): Testimony[] {
  const said = ({ citation, isDescribed }: Setting, says: Testimony['says']): Testimony => ({
    witness:
      !isDescribed && catalog.reader === 'source' ? 'declaration' : sample.reads(citation.path) ? 'sample' : 'docs',
    says,
    ...(says === 'refused' && { stops: true }),
    ...citation,
  });
  const settings = settingsNamed(name, catalog, project);
  if (settings.length > 0) {
    return settings.map((setting) => {
      const { key, aliases, deprecated = [], description = '' } = setting;
      const isDeprecated =
        deprecated.includes(name.name) || (deprecated.includes(key) && !aliases?.includes(name.name));
      const says = setting.retired ?? (isDeprecated ? 'deprecated' : 'offered');
      const successor = key !== name.name && !deprecated.includes(key) ? key : undefined;
      const replacedBy = says === 'offered' ? undefined : (setting.replacedBy ?? successorIn(description) ?? successor);
      return { ...said(setting, says), replacedBy };
    });
  }
  // A subcommand or a table is there if a setting is declared below it.
  const isBelow = (setting: Setting): boolean =>
    commandsOf(setting).some((each) => `${each} `.startsWith(`${name.name} `));
  const table = name.kind === 'key' && catalog.isTable(name.name) ? `${catalog.resolve(name.name)}.` : undefined;
  const below =
    name.kind === 'command'
      ? catalog.settings.find(isBelow)
      : table && catalog.settings.find(({ key }) => key.startsWith(table));
  return below ? [said(below, 'offered')] : [];
}
