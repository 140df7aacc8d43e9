import { groupBy } from '../base/lists.js';
import { clip, count } from '../base/words.js';
import { columns } from '../report/columns.js';
import { joinParagraphs } from '../report/paragraphs.js';
import { printable } from '../report/printable.js';
import { problemLines } from '../report/problems.js';
import { foundWords } from '../settings/found.js';
import { scopeOf } from '../settings/setting.js';
import type { ListedSetting, SettingsResult } from './list-settings.js';

/** The settings of a version, under the program or subcommand that has them. */
export function renderSettings({ watch, version, found, settings, notices, problems }: SettingsResult): string {
  const scopes = groupBy(settings, scopeOf);
  const withDefault = settings.filter((setting) => setting.default !== null).length;
  const total =
    settings.length > 0
      ? `${count(settings.length, 'setting')}, ${withDefault} with a known default.`
      : `no settings were found.${problems.length > 0 ? '' : ' Name the files that declare them under settings.source in a watch.'}`;
  return joinParagraphs([
    [`${watch} ${version}: ${total}`, ...found.map((each) => `Found ${foundWords(each)}.`), ...notices].map(printable),
    problemLines(problems),
    ...[...scopes].map(([scope, its]) => [...(scope ? [printable(`${scope}:`)] : []), ...columns(its.map(row))]),
  ]);
}

function row({ key, names, default: given, unknown, deprecated, retired }: ListedSetting): string[] {
  const marked = (name: string): string => (deprecated?.includes(name) ? `${name} (deprecated)` : name);
  const value = given === null ? (unknown ? '(unknown)' : '') : clip(given, 40) || '""';
  return [marked(key), retired ? `(${retired})` : value, names.slice(1).map(marked).join(', ')];
}
