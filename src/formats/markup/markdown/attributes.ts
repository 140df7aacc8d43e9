import type { StateInline } from 'markdown-it';
import { matchFrom } from '../../lines.js';
import { anchorHtml } from '../written-html.js';
import { type BlockRule, dialectOf, mayBe, textAt } from './dialect.js';

const ATTRIBUTE = String.raw`(?:[#.][^\s{}]+|[\w-]+=(?:"[^"{}]*"|'[^'{}]*'|[^\s{}"']+))`;
/** A list such as `{ #id .class key="value" }`, as MkDocs, Hugo, mdBook and VitePress read it. */
const LIST = String.raw`\{:? *${ATTRIBUTE}(?: +${ATTRIBUTE})* *\}`;
const AT_POSITION = new RegExp(LIST, 'y');
const WHOLE = new RegExp(`^${LIST}$`);
const TAKES_ATTRIBUTES = new Set(['code_inline', 'link_close', 'image']);

function idIn(list: string): string | undefined {
  return /[\s{:]#([^\s{}]+)/.exec(list)?.[1] ?? /[\s{:]id=["']?([^\s{}"']+)/.exec(list)?.[1];
}

/** Takes the attributes off the end of a heading. MDX has the id in a comment, or its brace escaped. */
export function takeHeadingId(heading: string): { text: string; id?: string } {
  const start = heading.lastIndexOf('{');
  const list = heading
    .slice(start)
    .replace(/^\{\/\* *(#\S+) *\*\/\}$/, '{$1}')
    .replace(/\\\}$/, '}');
  const text = heading.slice(0, start).replace(/\\$/, '');
  const isList = start >= 0 && (/^\{:? *#[^{}]+\}$/.test(list) || (text.endsWith(' ') && WHOLE.test(list)));
  return isList ? { text: text.trimEnd(), id: idIn(list) } : { text: heading };
}

/** In MyST, `(name)=` on a line of its own labels what follows. */
export const labelLine: BlockRule = (state, start, _end, silent) => {
  const label = /^\(([^()]+)\)=\s*$/.exec(textAt(state, start))?.[1];
  if (!label || !mayBe(dialectOf(state.env).source, 'sphinx')) return false;
  if (silent) return true;
  state.push('html_block', '', 0).content = anchorHtml(label);
  state.line = start + 1;
  return true;
};

/** Attributes on a line of their own belong to the block before them. */
export const attributeLine: BlockRule = (state, start, _end, silent) => {
  const text = textAt(state, start).trimEnd();
  if (text[0] !== '{' || !WHOLE.test(text)) return false;
  if (silent) return true;
  const id = idIn(text);
  const last = id && state.tokens.slice(-8).findLast(({ type }) => type === 'inline');
  if (id && last && !state.isEmpty(start - 1)) last.content += anchorHtml(id);
  else if (id) state.push('html_block', '', 0).content = anchorHtml(id);
  state.line = start + 1;
  return true;
};

export function inlineAttributes(state: StateInline, silent: boolean): boolean {
  if (silent || state.src[state.pos] !== '{' || state.pending) return false;
  // Emphasis is still a run of marks at this point.
  const last = state.tokens.at(-1);
  if (!last || !(TAKES_ATTRIBUTES.has(last.type) || last.content === '*')) return false;
  const list = matchFrom(AT_POSITION, state.src, state.pos)?.[0];
  if (!list) return false;
  const id = idIn(list);
  if (id) state.push('html_inline', '', 0).content = anchorHtml(id);
  state.pos += list.length;
  return true;
}
