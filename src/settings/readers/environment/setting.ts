import { sameDefault } from '../../collected.js';
import type { Default, Setting } from '../../setting.js';
import { typeNamed } from '../script/declared.js';
import { defaultAround } from '../script/fallback.js';
import { citationOf, type Site } from '../script/sites.js';
import { defaultOf } from '../script/values.js';
import type { VariableRead } from '../script/variable-read.js';

/** A warning that a variable is no longer used is looked for in so many characters after its read. */
const WARNING_CHARS = 300;
const SWITCH = /^(?:(y(?:es)?|t(?:rue)?|on|1)|(no?|f(?:alse)?|off|0))$/i;

export async function settingAt(key: string, { fallback, cast = '' }: VariableRead, site: Site): Promise<Setting> {
  const stated = await defaultOf(fallback, key);
  const given = stated.kind === 'none' ? await defaultAround(site, key) : stated;
  const type = typeNamed(cast);
  const [, on, off] = (type === 'boolean' && given.kind === 'value' && SWITCH.exec(given.value)) || [];
  const spelled = given.kind === 'value' && (on ?? off) ? { ...given, value: String(on !== undefined) } : given;
  // An empty default mostly just spares the code a test for null, so it proves nothing against the docs.
  const isProbe = spelled.kind === 'value' && spelled.value === '';
  const after = site.scope.module.text.slice(site.term.at[1], site.term.at[1] + WARNING_CHARS);
  const isRetired = new RegExp(`${key}\\b[^\\n]*(no effect|ignored|no longer|been removed)`).test(after);
  return {
    key,
    default: isProbe ? { ...spelled, implied: true } : spelled,
    type,
    ...(isRetired && { retired: 'ignored' }),
    citation: citationOf(site),
  };
}

/** A variable is often tested in one place and read in another. Only defaults that are written can disagree. */
export function oneSetting(reads: Setting[]): Setting {
  const stated = reads.filter((each) => each.default.kind !== 'none');
  const written = stated.filter((each) => !(each.default.kind === 'value' && each.default.implied));
  const [first, ...others] = ([written, stated].find((list) => list.length > 0) ?? reads) as [Setting, ...Setting[]];
  const retired = reads.every((each) => each.retired) ? first.retired : undefined;
  if (others.every((each) => sameDefault(each.default, first.default))) return { ...first, retired };
  const spelling = (given: Default): string =>
    given.kind === 'value' ? given.value : given.kind === 'unknown' ? (given.written ?? '') : '';
  const all = [...new Set([first, ...others].map((each) => spelling(each.default)))].sort().join(' or ');
  return {
    ...first,
    retired,
    default: { kind: 'unknown', reason: 'it is read in several places, with different defaults', written: all },
  };
}
