import { append } from '../../base/lists.js';
import { escapeRegExp } from '../../base/text-search.js';
import { clip } from '../../base/words.js';
import { wordsOfName } from '../../code/names.js';
import { isOrdinaryWord } from '../../fate/spellings.js';
import { ANY, kindOfName } from '../../settings/setting.js';
import type { NoteLine, ReleaseNotes } from '../../upstream/notes/notes.js';
import { plainNote, type Warning } from '../../upstream/notes/warnings.js';
import type { Breaking, KeyFate, SettingChange } from '../result.js';

/** Says of each change whether the release notes name its setting, and quotes the line that does. */
export function announce(changes: SettingChange[], { lines, missing }: ReleaseNotes): SettingChange[] {
  // Where most releases have their notes somewhere else, silence shows nothing.
  const told = new Set(lines.flatMap(({ kind, release }) => (kind === 'guide' ? [] : release)));
  const isWhole = lines.length > 0 && missing.length <= told.size;
  const byWord = new Map<string, NoteLine[]>();
  for (const line of changes.length > 0 ? lines : [])
    for (const word of new Set(wordsOf(line.text))) append(byWord, word, line);
  return changes.map((change) => {
    const names = [...change.names, ...(change.renamedFrom ? [change.renamedFrom] : [])];
    const isRemoval = change.change === 'removed';
    const tells = ({ text }: NoteLine): boolean => TELLS[change.change]?.test(text) === true;
    const naming = names.flatMap((name) => {
      const candidates = wordsOf(name.match(/[a-z\d]+/gi)?.at(-1) ?? '').flatMap((word) => byWord.get(word) ?? []);
      const patterns = candidates.length > 0 && kindOfName(name) !== 'short flag' ? patternsOf(name) : [];
      return candidates.filter((line) => {
        const found = patterns.flatMap((pattern) => pattern.exec(line.text.replaceAll('\\', ''))?.[0] ?? []);
        // A line about "the proxy URL" announces no removal, unless it also tells of one.
        return found.some((words) => !words.includes(' ') || !isRemoval || tells(line));
      });
    });
    // Many tables have a `name`, so such a word counts only beside its table or a word for the change.
    const parts = change.key.split('.').filter((part) => part !== ANY);
    const [last = '', table = `\`${last}`] = parts.reverse();
    const isCommon = isRemoval && /^[A-Z]?[a-z]+\d*$/.test(last);
    const line = naming.find(tells) ?? naming.find(({ text }) => !isCommon || text.includes(table));
    if (!line) return { ...change, announced: isWhole ? false : null };
    const note = { text: clip(plainNote(line.text)), release: line.release, url: line.url };
    return { ...change, announced: true, note };
  });
}

/** Of several lines that name a setting, the one to quote. */
const TELLS: Partial<Record<SettingChange['change'], RegExp>> = {
  default: /default/i,
  deprecated: /deprecat/i,
  removed: /remov|drop|renam|replac/i,
};

/** In lower case. A word in camel case counts whole, and by its parts. */
function wordsOf(text: string): string[] {
  return (text.match(/[a-z\d]+/gi) ?? []).flatMap((word) => [word.toLowerCase(), ...partsOf(word)]);
}

const partsOf = (name: string): string[] => wordsOfName(name, { keepsNumbers: true });

/**
 * What counts as naming a setting: its whole name, or the end of its key where that is no ordinary word or is written
 * as code. Notes spell `ssl-ciphers` as `ssl_ciphers`, `sslCiphers` or "SSL ciphers", and drop a variable's prefix.
 */
function patternsOf(name: string): RegExp[] {
  const segments = name.replace(/^-+/, '').split('.');
  const last = segments.findLast((segment) => segment !== ANY) ?? '';
  const loosely = (segment: string): string => (segment === ANY ? '[^\\s.]+' : partsOf(segment).join('[-_ ]?'));
  const whole = (pattern: string, flags = 'i'): RegExp => new RegExp(`(?<!\\w[.-]?)${pattern}(?![.-]?\\w)`, flags);
  const words = partsOf(last);
  const kind = kindOfName(name);
  if (kind === 'variable') {
    if (words.length === 1) return [whole(last, '')];
    return [whole(loosely(last)), ...(words.length > 2 ? [whole(loosely(words.slice(1).join('_')))] : [])];
  }
  const dashes = kind === 'flag' && segments.length === 1 && words.length === 1 ? '-' : '';
  const ends = [segments, segments.slice(-2)].map((each) => whole(dashes + each.map(loosely).join('\\.')));
  return [...ends, words.length > 1 ? whole(loosely(last)) : new RegExp(`([\`"'])-*${loosely(last)}(\\1|=)`, 'i')];
}

/** Gives a test of which of the names a text has, as it is typed. An ordinary word must be marked as code. */
export function namesIn(names: string[]): (text: string) => string[] {
  const patterns = [...new Set(names)].map((name): [string, RegExp] => {
    const typed = name.split(ANY).map(escapeRegExp).join('[^\\s.]+');
    const isWord = /^\w+$/.test(name) && isOrdinaryWord(name);
    return [name, new RegExp(isWord ? `[\`'"]${typed}[\`'":=]` : `(?<![\\w.-])${typed}(?![.-]?\\w)`)];
  });
  return (text) => patterns.flatMap(([name, pattern]) => (pattern.test(text) ? name : []));
}

const LONGEST_WARNING = 1000;
/** An upgrade guide also has steps that every upgrade takes, and words of welcome. */
const TELLS_OF_CHANGE = /\b(remov|renam|replac|drop|deprecat|default|no longer|now\b|must\b|requir)/i;

/** Upstream's warnings, each with the user's keys that it names. Those come first, and then those that tell of a change. */
export function withNames(warnings: Warning[], keys: KeyFate[]): Breaking[] {
  const named = namesIn(keys.flatMap(({ name }) => name ?? []));
  const weight = ({ text, names }: Breaking): number =>
    (names.length > 0 ? 4 : 0) + (TELLS_OF_CHANGE.test(text) ? 2 : 0) + +text.includes('`');
  return warnings
    .map((each) => ({ ...each, text: clip(each.text, LONGEST_WARNING), names: named(each.text) }))
    .sort((a, b) => weight(b) - weight(a));
}
