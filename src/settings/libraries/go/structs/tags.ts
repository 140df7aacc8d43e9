import { hasMark, markTexts } from '../../../../code/marks.js';
import { respelt } from '../../../../code/names.js';
import type { Field } from '../../../../code/terms.js';
import { flagName, type Setting } from '../../../setting.js';
import { statusOf } from '../../../shapes/facts.js';
import type { Format } from './decoders.js';

/** The tags that name a key of a file. Where a struct has several, the first is the likeliest to be read. */
export const KEY_TAGS = ['cfg', 'koanf', 'mapstructure', 'yaml', 'toml', 'hcl', 'ini', 'json'] as const;
type KeyTag = (typeof KEY_TAGS)[number];

/** How the fields below one root are named. */
export interface Naming {
  /** Left out where the struct is not read from a file. */
  tag?: KeyTag;
  /** The library that is known to fill it. */
  format?: Format;
}

/** The first of these tags that the field has. */
function tagOf(field: Field, ...names: string[]): string | undefined {
  // kong also takes all of its tags inside one: `kong:"name='a',default='1'"`.
  const inner = (name: string): string | undefined => {
    const found = new RegExp(`(?:^|,)${name}(?:='([^']*)'|=([^,]*))?(?:,|$)`).exec(markTexts(field, 'kong')[0] ?? '');
    return found ? (found[1] ?? found[2] ?? '') : undefined;
  };
  return names.flatMap(
    (name) => markTexts(field, name)[0] ?? (hasMark(field, 'kong') ? inner(name) : undefined) ?? [],
  )[0];
}

/** The tag that most of these fields have. */
export function keyTagOf(fields: Field[]): KeyTag | undefined {
  const count = (tag: KeyTag): number => fields.filter((field) => hasMark(field, tag)).length;
  const most = Math.max(1, ...KEY_TAGS.map(count));
  return KEY_TAGS.find((tag) => count(tag) * 2 > most || count(tag) === most);
}

/** A field's part of a key. It is empty for one whose own fields stand in its place, and undefined for one not read. */
export function segmentOf(field: Field, { tag, format }: Naming): string | undefined {
  // Kubernetes' `kind` and `apiVersion` say what the file is, and would hide that other keys are unknown.
  if (!isExported(field) || field.name === 'TypeMeta') return undefined;
  // go-options reads a flag's value from a file too, under the flag's name with underscores.
  const ofFlag = tagOf(field, 'cfg')?.split(',')[0] ?? tagOf(field, 'flag')?.replaceAll('-', '_');
  if (!tag || tag === 'cfg') return ofFlag ?? '';
  // A library that was not seen may go by any of the tags.
  const [name = '', ...options] = (format ? tagOf(field, tag) : tagOf(field, tag, ...KEY_TAGS))?.split(',') ?? [];
  if (name === '-') return undefined;
  if (options.some((option) => /^(inline|squash|remain)$/.test(option))) return '';
  if (name) return name;
  if (field.isEmbedded && format !== 'yaml' && format !== 'mapstructure') return '';
  return tag === 'json' || tag === 'toml'
    ? field.name.replace(/^[A-Z]+(?![a-z])|^./, (start) => start.toLowerCase())
    : field.name.toLowerCase();
}

/** Libraries cannot see other fields. */
export function isExported({ name, isEmbedded }: Field): boolean {
  return isEmbedded || /^\p{Lu}/u.test(name);
}

export function defaultTagOf(field: Field): string | undefined {
  // go-flags repeats the tag for each item of a list.
  if (hasMark(field, 'default')) return markTexts(field, 'default').join();
  return tagOf(field, 'default', 'envDefault', 'env-default') ?? /\bdefault=(.*)$/.exec(tagOf(field, 'env') ?? '')?.[1];
}

/** What stands before the names of the fields of a struct. */
export interface Prefixes {
  flag: string;
  variable: string;
  command?: string;
}

/** What the tags and the comment of a field say of its setting, but for its names and its default. */
export function factsOf(field: Field, { tag, format }: Naming, names: string[]): Partial<Setting> {
  const description = tagOf(field, 'description', 'help', 'desc', 'usage', 'env-description') ?? field.comment;
  const warning = [field.comment, description].find((text) => /deprecated/i.test(text ?? ''));
  const negated = negatedOf(field, names);
  // Of the libraries for files, only those for YAML mind the case of a key.
  const isYaml = tag === 'yaml' && (format || !(hasMark(field, 'toml') || hasMark(field, 'mapstructure')));
  return {
    description,
    choices: hasMark(field, 'choice') ? markTexts(field, 'choice') : tagOf(field, 'enum')?.split(/, */),
    ...statusOf(names, warning),
    ...(negated.length > 0 && { negated }),
    ...(tag && !isYaml && { ignoresCase: true }),
  };
}

/** The flags and variables of a field that is no struct. An argument or a subcommand is no setting. */
export function namesOf(field: Field, { format }: Naming, prefixes: Prefixes): string[] {
  if (tagOf(field, 'arg', 'cmd', 'no-flag') !== undefined || tagOf(field, 'ignored') === 'true') return [];
  if (tagOf(field, 'kong', 'envconfig', 'flag') === '-') return [];
  const listed = (name: string): string[] => tagOf(field, name)?.split(/, */) ?? [];
  const long =
    format === 'kong' ? [kongName(field), ...listed('aliases')] : [...listed('long'), ...listed('flag').slice(0, 1)];
  const flags = long.map((name) => `--${prefixes.flag}${name}`);
  const short = flags.length > 0 ? listed('short').map(flagName) : [];
  // envconfig also takes the name in its tag without any prefix.
  const bare = listed('envconfig').map((name) => name.toUpperCase());
  const written = listed('env').filter((name) => /^[A-Z][A-Z\d_]*$/.test(name));
  const variables = format === 'envconfig' || bare.length > 0 ? [envconfigName(field)] : written;
  return [
    ...flags,
    ...negatedOf(field, flags),
    ...short,
    ...variables.map((name) => prefixes.variable + name),
    ...bare,
  ];
}

function negatedOf(field: Field, names: string[]): string[] {
  const [own, flag] = [tagOf(field, 'negatable'), names.find((name) => name.startsWith('--'))];
  return own === undefined || !flag ? [] : [own ? `--${own}` : flag.replace('--', '--no-')];
}

/** The prefixes inside a field that is a struct. */
export function prefixesBelow(field: Field, { format }: Naming, { flag, variable, command }: Prefixes): Prefixes {
  const [space, variableSpace] = [tagOf(field, 'namespace'), tagOf(field, 'env-namespace')];
  const written =
    tagOf(field, 'envPrefix', 'env-prefix', 'envprefix') ?? /\bprefix=(\w+)/.exec(tagOf(field, 'env') ?? '')?.[1];
  const nested = format === 'envconfig' && !field.isEmbedded ? envconfigName(field) : variableSpace;
  const isCommand = tagOf(field, 'cmd') !== undefined;
  const own = isCommand ? kongName(field) : tagOf(field, 'command');
  return {
    flag: flag + (space ? `${space}.` : (tagOf(field, 'prefix') ?? '')),
    variable: variable + (written ?? (nested ? `${nested}_` : '')),
    command: [command ?? [], own ?? []].flat().join(' ') || undefined,
  };
}

function kongName(field: Field): string {
  return tagOf(field, 'name') ?? respelt(field.name, '-');
}

function envconfigName(field: Field): string {
  const made = tagOf(field, 'split_words') === 'true' ? respelt(field.name, '_') : field.name;
  return (tagOf(field, 'envconfig') ?? made).toUpperCase();
}
