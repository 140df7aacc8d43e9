import { append } from '../../base/append.js';
import { escapeRegExp } from '../../base/text-search.js';
import { clip } from '../../base/words.js';
import { ANY, kindOfName } from '../../settings/setting.js';
import type { NoteLine } from '../../upstream/notes/note.js';
import type { SettingChange } from '../result.js';

/** Says of each change whether the release notes name its setting, and quotes the line that does. */
export function announce(changes: SettingChange[], lines: NoteLine[]): SettingChange[] {
  if (lines.length === 0) return changes;
  const byWord = new Map<string, NoteLine[]>();
  for (const line of lines) for (const word of new Set(wordsOf(line.text))) append(byWord, word, line);
  return changes.map((change) => {
    const names = [...change.names, ...(change.renamedFrom ? [change.renamedFrom] : [])];
    const naming = names
      .filter((name) => kindOfName(name) !== 'short flag')
      .flatMap((name) => {
        const patterns = patternsOf(name);
        const candidates = byWord.get(wordsOf(name).at(-1) ?? '') ?? [];
        return candidates.filter(({ text }) => patterns.some((pattern) => pattern.test(text.replaceAll('\\', ''))));
      });
    const line = naming.find(({ text }) => TELLS[change.change]?.test(text)) ?? naming[0];
    if (!line) return { ...change, announced: false };
    return { ...change, announced: true, note: { text: quoted(line.text), release: line.release, url: line.url } };
  });
}

/** The line without its bullet, its tags and the targets of its links. */
function quoted(text: string): string {
  const plain = text
    .replace(/^\s*([*+-]|#+)\s+/, '')
    .replace(/\[([^[\]]*)\]\([^()]*\)/g, '$1')
    .replace(/<\/?(li|p|a|b|i|em|strong|code)\b[^<>]*>/g, '');
  return clip(plain.trim());
}

/** Of several lines that name a setting, the one to quote. */
const TELLS: Partial<Record<SettingChange['change'], RegExp>> = { default: /default/i, removed: /remov|drop/i };

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[a-z\d]+/g) ?? [];
}

/** The whole name, or the end of a key where that is no ordinary word, or is written as code. */
function patternsOf(name: string): RegExp[] {
  const bare = name.replace(/^-+/, '');
  const parts = bare.split('.').map((part) => escapeRegExp(part).replaceAll(`\\${ANY}`, '[^\\s.]+'));
  const last = bare.split('.').findLast((part) => part !== ANY) ?? bare;
  const isOrdinary = (word: string): boolean => /^[A-Za-z][a-z]*$/.test(word);
  const whole = (pattern: string, flags = 'i'): RegExp => new RegExp(`(?<!\\w[.-]?)${pattern}(?![.-]?\\w)`, flags);
  if (kindOfName(name) === 'variable') return [whole(parts.join('\\.'), '')];
  const asCode = new RegExp(`([\`"'])-*${escapeRegExp(last)}(\\1|=)`, 'i');
  if (kindOfName(name) === 'flag') return [whole(`${isOrdinary(bare) ? '-' : ''}${parts.join('\\.')}`), asCode];
  const tails = parts.length > 2 ? [whole(parts.slice(-2).join('\\.'))] : [];
  return [whole(parts.join('\\.')), ...tails, isOrdinary(last) ? asCode : whole(escapeRegExp(last))];
}
