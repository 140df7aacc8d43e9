import { groupBy } from '../../../base/lists.js';
import { crateOf } from '../../../code/languages/rust/crates.js';
import { hasMark, markTexts } from '../../../code/marks.js';
import { folded, respelt } from '../../../code/names.js';
import type { Field, Marked } from '../../../code/terms.js';
import type { Type } from '../../../code/types.js';
import type { Value } from '../../../code/values.js';
import { Collected } from '../../collected.js';
import type { Setting } from '../../setting.js';

/** A name as a `rename_all` rule spells it. `snake` has its words, which serde and clap tell apart differently. */
function spelled(name: string, snake: string, rule: string): string {
  const pascal = /^\p{Lu}/u.test(name)
    ? name
    : name.replace(/(?:^|_+)(.)/g, (_, letter: string) => letter.toUpperCase());
  const spellings: Record<string, string> = {
    lower: name.toLowerCase(),
    upper: name.toUpperCase(),
    pascal,
    camel: pascal.replace(/^./, (letter) => letter.toLowerCase()),
    snake,
    screamingsnake: snake.toUpperCase(),
    kebab: snake.replaceAll('_', '-'),
    screamingkebab: snake.replaceAll('_', '-').toUpperCase(),
  };
  return spellings[folded(rule).replace(/case$/, '')] ?? name;
}

/** What a mark of serde gives for reading: `rename = "a"`, or `rename(deserialize = "a")`. */
export function serdeText(item: Marked, name: string): string | undefined {
  return [...markTexts(item, `serde.${name}`), ...markTexts(item, `serde.${name}.deserialize`)][0];
}

/** The name in a config file of a field or variant. */
export function serdeName(field: Field, rule?: string): string {
  const { name } = field;
  const byRule = rule ? spelled(name, name.replace(/(?<!^)\p{Lu}/gu, '_$&').toLowerCase(), rule) : name;
  return serdeText(field, 'rename') ?? byRule;
}

export const CLAP_MARKS = ['arg', 'clap', 'command', 'structopt', 'value'];

export function clapText(item: Marked, ...names: string[]): string | undefined {
  return names.flatMap((name) => CLAP_MARKS.flatMap((mark) => markTexts(item, `${mark}.${name}`)))[0];
}

/** Unlike serde, clap keeps an acronym together: `ToJSONFile` is `to-json-file`. */
export function clapName(field: Field, rule = 'kebab'): string {
  const snake = /^\p{Lu}/u.test(field.name) ? respelt(field.name, '_') : field.name;
  return (
    clapText(field, 'name', 'id') ??
    spelled(/^(lower|upper)/i.test(rule) ? snake.replaceAll('_', '') : field.name, snake, rule)
  );
}

export function derives({ named }: Type, ...names: string[]): boolean {
  return names.some((name) => hasMark(named ?? {}, `derive.${name}`));
}

/** Whether serde reads the type by its declaration, with no conversion written by hand. */
export function isDerived(type: Type): boolean {
  return (
    derives(type, 'Deserialize') && !['serde.from', 'serde.try_from'].some((mark) => hasMark(type.named ?? {}, mark))
  );
}

/** A variant is known by the name that users type, which only one without data has, and only where that is derived. */
export function spell(variant: Value, isFlag = false): string | undefined {
  const { type } = variant;
  if (variant.kind !== 'variant' || variant.field.type || type?.kind !== 'struct') return undefined;
  const ofClap = derives(type, 'ValueEnum', 'ArgEnum')
    ? clapName(variant.field, clapText(type, 'rename_all'))
    : undefined;
  if (isFlag && ofClap) return ofClap;
  if (hasMark(type, 'serde.tag') || hasMark(type, 'serde.untagged')) return undefined;
  const isSpelled = isDerived(type) || (derives(type, 'Serialize') && !hasMark(type, 'serde.into'));
  return isSpelled ? serdeName(variant.field, serdeText(type, 'rename_all')) : ofClap;
}

/** The crate that stands most often is the project's own program. Any other is a program of its name. */
export function programsOf(crates: string[]): (crate: string) => string | undefined {
  const [main] = [...groupBy(crates, String)].sort(([, a], [, b]) => b.length - a.length)[0] ?? [];
  return (crate) => (crate === main ? undefined : crate.replaceAll('_', '-'));
}

/** The settings of several types or files, each named for its crate. */
export function byProgram(roots: { path: string; settings: Setting[] }[]): Setting[] {
  const programOf = programsOf(roots.flatMap(({ path, settings }) => settings.map(() => crateOf(path))));
  const all = roots.flatMap(({ path, settings }) =>
    settings.map((each) => ({ ...each, program: programOf(crateOf(path)) })),
  );
  const found = new Collected();
  for (const setting of all.sort((a, b) => Number(Boolean(a.program)) - Number(Boolean(b.program)))) found.add(setting);
  return found.list();
}
