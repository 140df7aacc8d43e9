import { type Unit, unitOfName } from '../base/units.js';

/** Where a setting is declared or documented. */
export interface Citation {
  quote: string;
  url?: string;
  /** A file of the repository, or a docs page. */
  path: string;
  line?: number;
}

export type Default =
  /**
   * `value` is in plain form, and counts in `unit` where the source has one: `30 * time.Second` is 30 and `s`.
   * An `implied` one is the zero of its type, which nothing writes, so code that was not followed may replace it.
   */
  | { kind: 'value'; value: string; unit?: Unit; implied?: boolean; citation?: Citation }
  /** Leaving the setting out leaves it unset, or is an error. A table of further settings has none either. */
  | { kind: 'none' }
  | ({ kind: 'unknown'; reason: string } & Trace);

/** What tells whether a default that could not be worked out has changed. */
export interface Trace {
  /** The code behind it, or a fingerprint of that. While it stays, so does the default. */
  written?: string;
  /** Fingerprints of each statement or function in that code which holds literals: without those, and with them. */
  pieces?: [form: string, whole: string][];
}

export type ValueType = 'boolean' | 'integer' | 'number' | 'string' | 'duration' | 'list' | 'table';

/** What every settings reader gives. A table of further settings is a setting too. */
export interface Setting {
  /**
   * The first that exists of its dotted key, its `--flag` and its `ENV_VAR`; see `named`. A dotted key is full, with
   * `*` for any entry of a map or item of a list: `agents.*.model`.
   */
  key: string;
  /** The key as the docs spell it, where that differs: `agents.<alias>.model`. */
  spelled?: string;
  /** The names that lead to it, where one of them holds a dot itself: `['params', 'log.level']` for `params.log.level`. */
  segments?: string[];
  /** Every other name that is accepted for it: full keys, flags with their dashes, and variables. */
  aliases?: string[];
  /** Those of its names that the source marks as deprecated. */
  deprecated?: string[];
  /** Those of its names that turn it off, such as `--no-color`. */
  negated?: string[];
  /** The Helm chart whose value it is. */
  chart?: string;
  /** The program that has it, in a repository of several. The name must not depend on the version. */
  program?: string;
  /** The subcommand that has it, such as `config check`. */
  command?: string;
  /** The programs and subcommands that each declare it, where all give it the same default. */
  sharedBy?: Pick<Setting, 'program' | 'command'>[];
  /** The program still knows the name, but only to pass over it or to stop with an error. */
  retired?: 'ignored' | 'refused';
  /** The name to use in its place, where the source gives one. */
  replacedBy?: string;
  /** The program or chart stops with an error if it is left out, and each of its `switches` is met. */
  required?: boolean;
  /** It has an effect only while all of these hold, as `exporter.port` has only while `exporter.enabled` is on. */
  switches?: Switch[];
  /** What the user gives is added to its default, so the default still counts for those who set it. */
  keepsDefault?: boolean;
  /** Its default is the release itself, as a chart's image tag is, so that a new one affects nobody. */
  followsRelease?: boolean;
  /** The variables and flags that a chart gives to its program from this value. */
  passedAs?: string[];
  /** A chart's templates write out the `whole` of what stands below it, whatever its keys, or read `none` of it. */
  use?: 'whole' | 'none';
  /** The other values of its chart that the templates merge it with, or take when it is empty. */
  alternatives?: string[];
  /** The name and version of the subchart whose values this table holds. */
  subchart?: string;
  /** Its default is set by the project's Dockerfile, and so holds only for those who run the image. */
  isOfImage?: boolean;
  type?: ValueType;
  /** Each type that a schema allows, where it allows several. */
  types?: ValueType[];
  /** The only values that it takes, in plain form. */
  choices?: string[];
  /** Whether the program takes its names in any case. */
  ignoresCase?: boolean;
  /** What holds when the key is left out of its table. */
  default: Default;
  /** What holds when the whole table is left out, where the source shows that to be something else. */
  withoutTable?: Default;
  description?: string;
  /** The reader could not see below this key, so a key under it that is not listed may still exist. */
  opaque?: boolean;
  /** Names that may be keys below this one, though they are not listed. */
  unlisted?: string[];
  /** A key below it that is not listed is refused. At the top, the key is `*`. */
  isClosed?: boolean;
  loops?: Loop[];
  /** Only a sample or a page that was detected shows it. That proves its name, and never a change of its default. */
  isDescribed?: boolean;
  citation: Citation;
  /** The name of the reader that gave it. Readers leave this to their caller. */
  reader?: string;
}

/** Another setting of the same program or chart that must be on, or off. False, 0, null and what is empty are off. */
export interface Switch {
  key: string;
  isOn: boolean;
}

/** A type that holds itself: the keys below `at` are those that are listed below `like`. */
export interface Loop {
  at: string;
  like: string;
}

const KINDS = ['key', 'flag', 'variable', 'short flag'] as const;

/** What a name is, by its looks. */
export function kindOfName(name: string): (typeof KINDS)[number] {
  if (name.startsWith('-')) return name.length > 2 ? 'flag' : 'short flag';
  return /^[A-Z_][A-Z\d_*]*$/.test(name) ? 'variable' : 'key';
}

/** A name of one letter takes one dash, and any other takes two. */
export function flagName(name: string): string {
  return name.length === 1 ? `-${name}` : `--${name}`;
}

/** The `key` and `aliases` of a setting with these names. Of each kind, give the main name first. */
export function named(names: string[]): Pick<Setting, 'key' | 'aliases'> {
  const rank = (name: string): number => KINDS.indexOf(kindOfName(name));
  const [key = '', ...aliases] = [...new Set(names)].sort((a, b) => rank(a) - rank(b));
  return aliases.length > 0 ? { key, aliases } : { key };
}

/** Every spelling that a user can type. */
export function namesOf({ key, aliases = [] }: Setting): string[] {
  return [key, ...aliases];
}

/** The chart, program and subcommand that have the setting, in words. It is empty where there is just one. */
export function scopeOf({
  chart,
  isOfImage,
  program,
  command,
}: Pick<Setting, 'chart' | 'isOfImage' | 'program' | 'command'>): string {
  return [chart && `chart ${chart}`, isOfImage && 'image', program, command].filter(Boolean).join(' ');
}

/** The setting as one that is merely described. Its default proves nothing against the docs. */
export function described(setting: Setting): Setting {
  const given = setting.default;
  return { ...setting, isDescribed: true, default: given.kind === 'value' ? { ...given, implied: true } : given };
}

/** The segment of a key that stands for any entry of a map or item of a list. */
export const ANY = '*';

/** A key as `Setting.key` has it: `a.<alias>.b`, `a.{name}.b`, `a[].b` and `[[a]].b` are all `a.*.b`. */
export function plainKey(spelled: string): string {
  return unbracketed(spelled.trim())
    .replace(/\[[^\]]*\]/g, `.${ANY}`)
    .split('.')
    .filter((segment) => segment !== '')
    .map((segment) => (/^(<.*>|\{.*\})$/.test(segment) ? ANY : segment))
    .join('.');
}

/** TOML's `[a]` is `a`, and its `[[a]]` is `a[]`. */
export function unbracketed(key: string): string {
  return key.replace(/^\[\[([^\]]+)\]\]/, '$1[]').replace(/^\[([^\]]+)\]/, '$1');
}

/** The key of `name` in the table `key`, which is empty at the top. */
export function keyBelow(key: string, name: string): string {
  return key ? `${key}.${name}` : name;
}

/** The `key` that these names lead to, with its `segments` if the key alone does not show them. */
export function keyNamed(segments: string[]): Pick<Setting, 'key' | 'segments'> {
  return { key: segments.join('.'), ...(segments.some((name) => name.includes('.')) && { segments }) };
}

/** The tables above a key, outermost first. */
export function ownersOf(key: string): string[] {
  const owners: string[] = [];
  for (let dot = key.indexOf('.'); dot >= 0; dot = key.indexOf('.', dot + 1)) owners.push(key.slice(0, dot));
  return owners;
}

/**
 * A default as a user would type it. It is null where there is none, or it is unknown. A setting that takes a bare
 * number, by its type or its name, is shown without the unit.
 */
export function shownDefault(given: Default | undefined, setting?: Pick<Setting, 'key' | 'type'>): string | null {
  if (given?.kind !== 'value') return null;
  const isBare = setting && (setting.type === 'integer' || setting.type === 'number' || unitOfName(setting.key));
  return given.value + (isBare ? '' : (given.unit ?? ''));
}
