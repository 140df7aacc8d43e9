import { posix } from 'node:path';
import { escaped, linkHtml } from '../written-html.js';
import { idOf } from './names.js';

/** The roles that are set as running text. All others, as those that a project adds mostly are, are set as code. */
const PROSE = new Set(
  `abbr command dfn emphasis guilabel index mailheader makevar manpage math menuselection mimetype numref program regexp
   strong sub subscript sup superscript term title-reference`.split(/\s+/),
);
const LITERAL = new Set(['code', 'literal', 'kbd', 'samp', 'file']);

export function unescaped(text: string): string {
  return text.replace(/\\(?:\s|(.)|$)/gs, '$1');
}

/** Splits `title <target>` into its two parts. */
export function titled(text: string): { title?: string; target: string } {
  const start = text.lastIndexOf('<');
  if (start < 0 || !text.endsWith('>') || text[start - 1] === '\\') return { target: text };
  return { title: text.slice(0, start).trim(), target: text.slice(start + 1, -1) };
}

interface Context {
  path: string;
  /** The HTML of the title that a label of this page stands before. */
  titleOf(label: string): string | undefined;
}

/** The title of another page or of a section in it is not known here, so its name stands for it. */
export function roleHtml(written: string, text: string, { path, titleOf }: Context): string {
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
