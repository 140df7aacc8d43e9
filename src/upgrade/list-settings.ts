import type { Problem } from '../base/errors.js';
import { groupBy } from '../base/lists.js';
import { clip, count } from '../base/words.js';
import { columns, joinParagraphs, printable, problemLines } from '../report/terminal.js';
import { type Found, foundWords, whatWasFound } from '../settings/found.js';
import { MainLanguage } from '../settings/main-language.js';
import { mergeSettings } from '../settings/merge.js';
import { problemsOf, readAllSettings } from '../settings/read-settings.js';
import { namesOf, type Setting, scopeOf, shownDefault } from '../settings/setting.js';
import type { AccessOptions } from '../upstream/access.js';
import { branchVersion, namedVersion } from '../upstream/git/versions.js';
import { finished, openUpstream } from '../upstream/upstream.js';
import type { Subject } from '../watch/watch.js';

export interface SettingsOptions extends AccessOptions {
  /** By default the pin, or else the latest release. */
  version?: string;
}

interface ListedSetting
  extends Pick<Setting, 'key' | 'deprecated' | 'chart' | 'program' | 'command' | 'retired' | 'type' | 'choices'> {
  /** Every spelling that a user can type. */
  names: string[];
  /** In plain form; null where there is none, or it is unknown. */
  default: string | null;
  /** Why the default is unknown, where it is. */
  unknown?: string;
  file: string;
  line?: number;
  url?: string;
}

/** What `settings --json` prints. */
export interface SettingsResult {
  watch: string;
  version: string;
  commit: string;
  found: Found[];
  settings: ListedSetting[];
  notices: string[];
  problems: Problem[];
}

/** Lists the settings of one version. They are detected, unless the watch says where they are. */
export async function listSettings(subject: Subject, options: SettingsOptions = {}): Promise<SettingsResult> {
  const upstream = openUpstream({ ...subject, settings: subject.settings ?? { auto: true } }, options);
  const { repository, access } = upstream;
  const name = options.version ?? subject.release ?? (await repository.releases()).at(-1)?.name;
  const version = name ? await namedVersion(repository, name) : await branchVersion(repository);
  access.progress(`reading the settings of ${version.name}`);
  const read = await readAllSettings(upstream, version);
  const settings = mergeSettings([read.source, read.reference].filter((side) => Array.isArray(side)));
  const { stale } = await repository.refs();
  const tree = subject.settings && !subject.settings.auto ? [] : [...(await repository.tree(version.commit)).values()];
  const isChart = settings.length > 0 && settings.every(({ chart }) => chart);
  const unread = isChart ? undefined : new MainLanguage(tree).unread;
  const result: SettingsResult = {
    watch: subject.name,
    version: version.name,
    commit: version.commit,
    found: whatWasFound(settings),
    settings: settings.map(listed),
    notices: [...new Set(read.unread.flatMap(({ isLikely, cause }) => (isLikely ? [] : `Not read: ${cause}.`)))],
    problems: [...problemsOf(read), ...[stale, unread].flatMap((each) => each?.problem ?? [])],
  };
  return finished(upstream, result);
}

function listed(setting: Setting): ListedSetting {
  const { key, deprecated, chart, program, command, retired, type, choices, citation } = setting;
  return {
    key,
    names: namesOf(setting),
    default: shownDefault(setting.default, setting),
    ...(setting.default.kind === 'unknown' && { unknown: setting.default.reason }),
    ...{ deprecated, chart, program, command, retired, type, choices },
    file: citation.path,
    line: citation.line,
    url: citation.url,
  };
}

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
