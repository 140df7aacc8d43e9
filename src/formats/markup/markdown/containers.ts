import type { StateCore } from 'markdown-it';
import type { Generator } from '../source.js';
import { type BlockRule, dialectOf, indentAt, mayBe, pushParagraph, readIndented, textAt } from './dialect.js';

// Notes and tabs only add a title to the text that they hold, so they need no element of their own.

const INDENTED = /^(?:(?:!!!|\?\?\?\+?) ?(?<kind>[\w-]+)(?<words> [^"]*)?|===[!+]{0,2} +(?="))(?:"(?<title>.*)")?$/;
const COLONS = /^:{3,} *(?:\{(?<directive>[\w-]+)\}|(?<kind>[\w.-]+))?(?<rest>.*)$/;
const SLASHES = /^\/{3,}(?: +(?<kind>[\w-]+)(?: *\|(?<title>.*))?)?$/;
/** These only group or style what they hold. */
const UNTITLED = new Set(['code-group', 'tabs', 'raw', 'v-pre', 'html', 'define', 'caption']);

function capitalized(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1).toLowerCase();
}

/** The notes and tabs of MkDocs, such as `!!! note "Title"` and `=== "Title"`, whose text is indented. */
const indentedContainer: BlockRule = (state, start, end, silent) => {
  const opener = INDENTED.exec(textAt(state, start).trimEnd())?.groups;
  if (!opener) return false;
  if (silent) return true;
  // Words after the kind are classes, unless the title was written without its quotes and would be lost.
  const words = opener.words?.replace(/\binline(?: end)?/, '') ?? '';
  pushParagraph(state, opener.title ?? `${capitalized(opener.kind ?? '')} ${words}`, start);
  readIndented(state, start + 1, end, indentAt(state, start) + 4);
  return true;
};

/** A line that opens or closes `:::note Title` of Docusaurus and VitePress, or `/// note | Title` of MkDocs. */
const fencedContainer: BlockRule = (state, start, end, silent) => {
  const text = textAt(state, start).trimEnd();
  const { source, lineAt } = dialectOf(state.env);
  const marker = COLONS.exec(text) ?? (mayBe(source, 'mkdocs') ? SLASHES.exec(text) : null);
  // Colons before anything but a name are text.
  if (!marker || (marker.groups?.rest && !marker.groups.kind && !marker.groups.directive)) return false;
  if (silent) return true;
  const { kind = marker.groups?.directive, rest = '', title = titleIn(rest) } = marker.groups ?? {};
  state.line = start + 1;
  // In MkDocs, colons ask mkdocstrings for the docs of a Python object.
  if (kind && text[0] === ':' && (source.generator === 'mkdocs' || kind.includes('.'))) {
    source.cannotExpand(lineAt(start), text);
  } else if (kind && !UNTITLED.has(kind)) {
    pushParagraph(state, title.trim() || defaultTitle(kind, source.generator), start);
  }
  const isOption = (line: number): boolean =>
    indentAt(state, line) >= indentAt(state, start) + 4 && /^[\w-]+:/.test(textAt(state, line));
  while (text[0] === '/' && state.line < end && isOption(state.line)) state.line++;
  return true;
};

function titleIn(rest: string): string {
  const text = rest.replace(/\{[^{}]*\}\s*$|:::\s*$/, '').trim();
  return /^\[(.*)\]$/.exec(text)?.[1] ?? text;
}

function defaultTitle(kind: string, generator?: Generator): string {
  if (generator === 'docusaurus') return kind;
  return generator === 'vitepress' && kind !== 'details' ? kind.toUpperCase() : capitalized(kind);
}

/** GitHub's note, which is a quote that starts with a line such as `[!TIP]`. */
const alertLine: BlockRule = (state, start, _end, silent) => {
  const [, kind, title = ''] = /^\[!(NOTE|TIP|IMPORTANT|WARNING|CAUTION)\]( .*)?$/i.exec(textAt(state, start)) ?? [];
  if (!kind || state.parentType !== 'blockquote' || silent) return false;
  pushParagraph(state, title.trim() || defaultTitle(kind, dialectOf(state.env).source.generator), start);
  state.line = start + 1;
  return true;
};

/** A line that shows nothing where it stands: an abbreviation's meaning, or the place of the table of contents. */
const unseenLine: BlockRule = (state, start, _end, silent) => {
  if (!/^(?:\*\[[^\]]+\]:|\[TOC\]\s*$|\[\[toc\]\]\s*$)/.test(textAt(state, start))) return false;
  if (!silent) state.line = start + 1;
  return true;
};

export const CONTAINERS = [indentedContainer, fencedContainer, alertLine, unseenLine];

/** MkDocs needs no term before `: text`, so a heading can stand for one. What is indented below belongs to it. */
export const definitionWithoutTerm: BlockRule = (state, start, end, silent) => {
  const marker = /^:[ \t]+(?=\S)/.exec(textAt(state, start))?.[0];
  if (!marker || !mayBe(dialectOf(state.env).source, 'mkdocs')) return false;
  // Right below a line of text, it ends that text only if it starts the next definition.
  if (silent) return indentAt(state, start) < state.blkIndent;
  const { blkIndent } = state;
  const [shift, indent] = [state.tShift[start] ?? 0, indentAt(state, start)];
  state.tShift[start] = shift + marker.length;
  state.sCount[start] = state.blkIndent = indent + 2;
  state.level++;
  state.md.block.tokenize(state, start, end);
  state.level--;
  state.tShift[start] = shift;
  state.sCount[start] = indent;
  state.blkIndent = blkIndent;
  return true;
};

/** Once a list of definitions is open, its plugin takes any line before a `: ` for a term, even a heading. */
export function restoreHeadings({ tokens }: StateCore): void {
  for (const [index, open] of tokens.entries()) {
    if (open.type !== 'dt_open') continue;
    const [term, close] = [tokens[index + 1], tokens[index + 2]];
    const [marker, hashes] = /^(#{1,6})[ \t]+/.exec(term?.content ?? '') ?? [];
    if (!term || !close || !marker || !hashes) continue;
    const tag = `h${hashes.length}`;
    Object.assign(open, { type: 'heading_open', tag });
    term.content = term.content.slice(marker.length).replace(/ #+$/, '');
    Object.assign(close, { type: 'heading_close', tag });
  }
}
