import type { StateBlock, StateInline } from 'markdown-it';
import { anchorHtml, atLine, escaped } from '../written-html.js';
import { type BlockRule, type Dialect, dialectOf, indentAt, readIndented, textAt } from './dialect.js';
import { commentEnd, expressionEnd, isComponent, plainTag, stringIn, type Tag, tagAt } from './jsx-tags.js';

const IMPORT = /^import (?:[\w{}*, ]+ from )?['"][^'"]+['"];?\s*$/;
const BLOCK_TAG =
  /^(?:div|details|summary|section|p|table|t[hrd]|thead|tbody|[uod]l|li|d[td]|h[1-6]|figure|blockquote)$/;
const RAW_TAG = /^(?:pre|script|style)$/;

/** MDX has no indented code, so that what a component holds can be indented. */
export const indentedText: BlockRule = (state, start, end) => {
  if (!dialectOf(state.env).isMdx || indentAt(state, start) - state.blkIndent < 4) return false;
  readIndented(state, start, end, indentAt(state, start));
  return true;
};

/** Passes over `import` and `export`, up to a blank line outside any bracket. */
export const moduleLines: BlockRule = (state, start, end) => {
  const text = textAt(state, start);
  const isModule =
    dialectOf(state.env).isMdx &&
    /^(?:import (?:[{*]|\w+(?:,| from ))|export (?:const|let|default|function|async|\{))/.test(text);
  if (indentAt(state, start) > 0 || !(isModule || IMPORT.test(text))) return false;
  let [line, open] = [start, 0];
  do {
    const code = textAt(state, line++);
    open += code.split(/[{([]/).length - code.split(/[})\]]/).length;
    // A bracket in a string must not cost the rest of the page.
  } while (isModule && line < end && (!state.isEmpty(line) || (open > 0 && goesOn(state, line))));
  state.line = line;
  return true;
};

function goesOn(state: StateBlock, blank: number): boolean {
  return indentAt(state, blank + 1) > 0 || /^[})\]]/.test(textAt(state, blank + 1));
}

/** A comment, or a line of tags that hold Markdown. CommonMark would take all up to a blank line for HTML. */
export const jsxLine: BlockRule = (state, start, end, silent) => {
  const { isMdx, lineAt } = dialectOf(state.env);
  const from = (state.bMarks[start] ?? 0) + (state.tShift[start] ?? 0);
  const tag = state.src[from] === '<' ? tagAt(state.src, from) : undefined;
  const after = tag?.end ?? (state.src[from] === '{' ? commentEnd(state.src, from) : undefined);
  if (after === undefined) return false;
  let last = start;
  while (last < end - 1 && (state.eMarks[last] ?? 0) < after) last++;
  const rest = state.src.slice(after, state.eMarks[last]).trim();
  if (tag ? !holdsMarkdown(tag, rest, isMdx) : rest !== '') return false;
  if (silent) return true;
  state.line = last + 1;
  if (!tag) return true;
  state.push('html_block', '', 0).content = `<div ${atLine(lineAt(start))}></div>`;
  const content = state.getLines(start, last + 1, state.blkIndent, false).trim();
  Object.assign(state.push('inline', '', 0), { content, map: [start, last + 1], meta: { isTags: true } });
  return true;
};

function holdsMarkdown(tag: Tag, rest: string, isMdx: boolean): boolean {
  if (isComponent(tag)) return rest === '' || (rest.endsWith('>') && tag.name !== 'Link');
  if (!isMdx) return tag.attributes.has('markdown');
  return !RAW_TAG.test(tag.name) && (rest === '' || BLOCK_TAG.test(tag.name));
}

/** A component, a comment or an expression within running text. */
export function inlineJsx(state: StateInline, silent: boolean): boolean {
  const { src, pos } = state;
  const dialect = dialectOf(state.env);
  const tag = src[pos] === '<' ? tagAt(src, pos) : undefined;
  const comment = src[pos] === '{' ? commentEnd(src, pos) : undefined;
  const expression = src[pos] === '{' && dialect.isMdx ? expressionEnd(src, pos) : undefined;
  const end = tag && (dialect.isMdx || isComponent(tag)) ? tag.end : (comment ?? expression);
  if (end === undefined || end > state.posMax) return false;
  if (!silent && comment === undefined) {
    const written = src.slice(pos, end);
    state.push('html_inline', '', 0).content = tag ? tagHtml(tag, written, dialect) : expressionHtml(written, dialect);
  }
  state.pos = end;
  return true;
}

/** What a component shows is up to its code. One that holds text is taken to show that, under its label. */
function tagHtml(tag: Tag, written: string, { source, line }: Dialect): string {
  if (/^[a-z]/.test(tag.name)) return plainTag(tag);
  const { name, attributes, closes, isEmpty } = tag;
  if (name === 'Link')
    return plainTag({ ...tag, name: 'a', attributes: new Map([['href', attributes.get('to') ?? '']]) });
  if (name === 'CodeBlock' && !isEmpty) return closes ? '</pre>' : '<pre>';
  if (name === 'Badge') return escaped(attributes.get('text') ?? '');
  // A table of contents is no part of the text.
  if (isEmpty && name !== 'TOCInline') source.cannotExpand(line, written);
  const label = attributes.get('label') || attributes.get('title') || (name === 'TabItem' && attributes.get('value'));
  const id = attributes.get('id');
  return (id ? anchorHtml(id) : '') + (label && !isEmpty ? `<p>${escaped(label)}</p>` : '');
}

function expressionHtml(written: string, { source, line }: Dialect): string {
  const text = stringIn(written);
  if (text === undefined) source.cannotExpand(line, written);
  return escaped(text ?? written);
}
