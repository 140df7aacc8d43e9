import { matchFrom } from '../../lines.js';
import { withDashes } from '../page.js';
import { anchorHtml, escaped, linkHtml } from '../written-html.js';
import { idOf, type Names } from './names.js';
import { roleHtml, titled, unescaped } from './roles.js';

const BEFORE = String.raw`(?<![^\s\p{Pd}\p{Ps}\p{Pi}\p{Po}<])(?<![\\*])`;
const AFTER = String.raw`(?![^\s\p{Pd}\p{Pe}\p{Pf}\p{Po}>])`;
const NAME = String.raw`[\p{L}\p{N}](?:[\p{L}\p{N}]|[-_.:+](?=[\p{L}\p{N}])){0,80}`;

/** The start of a span, or a whole reference by one word, or a footnote's mark. */
const START = new RegExp(
  String.raw`${BEFORE}(?:(?::(?<role>${NAME}):(?=\x60))?(?<sign>\x60\x60|\*\*|\*|_?\x60|\|)(?=\S)|(?<word>${NAME})__?${AFTER}|\[(?<note>[#*]|#?${NAME})\]_${AFTER})`,
  'gu',
);
const end = (sign: string): RegExp => new RegExp(String.raw`(?<=\S)${sign}${AFTER}`, 'gu');
const ENDS: Record<string, RegExp> = {
  '``': end('``(?!`)'),
  '**': end(String.raw`(?<!\\)\*\*`),
  '*': end(String.raw`(?<!\\)\*`),
  '`': end(String.raw`(?<!\\)\x60(?:(?<link>__?)|:(?<role>${NAME}):)?`),
  '_`': end('`'),
  '|': end(String.raw`\|(?<link>__?)?`),
};
const PAIRS = new Set(['""', "''", '()', '[]', '{}', '<>']);

function prose(text: string): string {
  return escaped(unescaped(withDashes(text)));
}

/** Renders running text. `isNested` is set within a title or substitution, which may not bring in another. */
export function inlineHtml(text: string, names: Names, line: number, isNested = false): string {
  const html: string[] = [];
  // A sign with no end is looked for once, or a paragraph full of them would take quadratic time.
  const endless = new Set<string>();
  let done = 0;
  for (let start = matchFrom(START, text, 0), from = 0; start; start = matchFrom(START, text, from)) {
    const { sign, role, word, note } = start.groups ?? {};
    from = start.index + start[0].length;
    let span = word ? linkHtml(names.target(word), prose(word)) : /^[#*\d]/.test(note ?? '') ? '' : `[${note}]`;
    if (sign) {
      if (endless.has(sign) || (!role && PAIRS.has(`${text[start.index - 1]}${text[from]}`))) continue;
      const closing = matchFrom(ENDS[sign] as RegExp, text, from + 1);
      if (!closing) {
        endless.add(sign);
        continue;
      }
      const marks = { sign, role: role ?? closing.groups?.role, link: closing.groups?.link };
      span = spanHtml(text.slice(from, closing.index), marks, { names, line, isNested });
      from = closing.index + closing[0].length;
    }
    html.push(prose(text.slice(done, start.index)), span);
    done = from;
  }
  return html.join('') + prose(text.slice(done));
}

function spanHtml(
  text: string,
  { sign, role, link }: { sign: string; role?: string; link?: string },
  { names, line, isNested }: { names: Names; line: number; isNested: boolean },
): string {
  const nested = (written?: string): string | undefined =>
    written === undefined || isNested ? undefined : inlineHtml(written, names, line, true);
  if (sign === '``') return `<code>${escaped(text)}</code>`;
  if (sign === '_`') return anchorHtml(idOf(text)) + prose(text);
  if (sign === '|') {
    const replacement = nested(names.substitution(text));
    if (replacement === undefined) names.source.cannotExpand(line, `|${text}|`);
    return linkHtml(link && names.target(text), replacement ?? escaped(`|${text}|`));
  }
  if (role) return roleHtml(role, text, { path: names.source.path, titleOf: (label) => nested(names.title(label)) });
  if (!link) return prose(text);
  const { title, target } = titled(text);
  const isAddress = title !== undefined && !target.endsWith('_');
  const address = isAddress ? target.replace(/\s/g, '') : names.target(target.replace(/_$/, ''));
  return linkHtml(address, title ? prose(title) : escaped(unescaped(target)));
}
