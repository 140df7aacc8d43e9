import type { StateCore } from 'markdown-it';
import { type BlockRule, dialectOf, indentAt, mayBe, textAt } from './dialect.js';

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
