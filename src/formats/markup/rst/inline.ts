import { posix } from 'node:path';
import { matchFrom } from '../../lines.js';
import { withDashes } from '../page.js';
import { anchorHtml, escaped, linkHtml } from '../written-html.js';
import { idOf, type Names } from './names.js';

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
  if (role) return roleHtml(role, text, names.source.path, (label) => nested(names.title(label)));
  if (!link) return prose(text);
  const { title, target } = titled(text);
  const isAddress = title !== undefined && !target.endsWith('_');
  const address = isAddress ? target.replace(/\s/g, '') : names.target(target.replace(/_$/, ''));
  return linkHtml(address, title ? prose(title) : escaped(unescaped(target)));
}

/** The roles that are set as running text. All others, as those that a project adds mostly are, are set as code. */
const PROSE = new Set(
  `abbr command dfn emphasis guilabel index mailheader makevar manpage math menuselection mimetype numref program regexp
   strong sub subscript sup superscript term title-reference`.split(/\s+/),
);
const LITERAL = new Set(['code', 'literal', 'kbd', 'samp', 'file']);

function unescaped(text: string): string {
  return text.replace(/\\(?:\s|(.)|$)/gs, '$1');
}

/** Splits `title <target>` into its two parts. */
function titled(text: string): { title?: string; target: string } {
  const start = text.lastIndexOf('<');
  if (start < 0 || !text.endsWith('>') || text[start - 1] === '\\') return { target: text };
  return { title: text.slice(0, start).trim(), target: text.slice(start + 1, -1) };
}

/** `titleOf` knows only this page's labels, so the name of another page, or of a section in it, stands for its title. */
function roleHtml(written: string, text: string, path: string, titleOf: (label: string) => string | undefined): string {
  const role = written.replace(/^.*:/, '');
  if (LITERAL.has(role)) return codeHtml(/samp|file/.test(role) ? text.replace(/(?<!\\)[{}]/g, '') : text);
  const { title, target } = titled(text);
  const shown = escaped(unescaped(title || text));
  if (role === 'ref') return linkHtml(`ref:${idOf(target)}`, (title ? undefined : titleOf(target)) ?? shown);
  if (role === 'doc')
    return linkHtml(written.includes(':') || target.includes(':') ? undefined : relative(target, path), shown);
  if (role === 'rfc' || role === 'pep') return title ? shown : `${role.toUpperCase()} ${shown.replace(/#.*/s, '')}`;
  if (role === 'abbr') return shown.replace(/ \([^()]*\)$/, '');
  if (role === 'menuselection') return escaped(text.replaceAll('-->', '‣'));
  if (PROSE.has(role)) return shown;
  if (title) return codeHtml(title);
  const name = text.startsWith('~') ? (text.slice(1).split('.').at(-1) ?? '') : text.replace(/^!?\.?/, '');
  return codeHtml(/^(func|meth)$/.test(role) && !name.endsWith(')') ? `${name}()` : name);
}

function codeHtml(text: string): string {
  return `<code>${escaped(unescaped(text))}</code>`;
}

/** A name that starts with a slash is from the top of the docs. */
function relative(target: string, path: string): string {
  return target.startsWith('/') ? posix.relative(posix.dirname(`/${path}`), target) : target;
}
