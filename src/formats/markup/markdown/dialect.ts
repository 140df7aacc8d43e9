import type { Env, StateBlock, StateInline } from 'markdown-it';
import { assertFits } from '../limits.js';
import type { Generator, Source } from '../source.js';

/** What the rules that are added to markdown-it know of the page. */
export interface Dialect {
  readonly source: Source;
  readonly isMdx: boolean;
  /** The source's line for an index into the lines that are parsed, which have their includes in them. */
  lineAt(index: number): number;
  /** The source's line of the running text that is being parsed. */
  line: number;
}

export function dialectOf(env: Env | undefined): Dialect {
  return env?.dialect as Dialect;
}

/** Where the generator is not known, the additions of all of them are read, as they do not get in each other's way. */
export function mayBe({ generator }: Source, ...generators: Generator[]): boolean {
  return generator === undefined || generators.includes(generator);
}

export type BlockRule = (state: StateBlock, start: number, end: number, silent: boolean) => boolean;

/** A line without its indentation, or the markers of the lists and quotes that it is in. */
export function textAt({ src, bMarks, tShift, eMarks }: StateBlock, line: number): string {
  return src.slice((bMarks[line] ?? 0) + (tShift[line] ?? 0), eMarks[line]);
}

export function indentAt(state: StateBlock, line: number): number {
  return state.sCount[line] ?? 0;
}

/** Adds one paragraph, such as the title of a note. */
export function pushParagraph(state: StateBlock, text: string, line: number): void {
  state.push('paragraph_open', 'p', 1).map = [line, line + 1];
  Object.assign(state.push('inline', '', 0), { content: text, map: [line, line + 1], children: [] });
  state.push('paragraph_close', 'p', -1);
}

/** Parses the lines from `start` that have at least this indentation as if they had none. */
export function readIndented(state: StateBlock, start: number, end: number, indent: number): void {
  let last = start;
  while (last < end && (state.isEmpty(last) || indentAt(state, last) >= indent)) last++;
  const { blkIndent, lineMax } = state;
  Object.assign(state, { blkIndent: indent, lineMax: last, line: start });
  state.level++;
  state.md.block.tokenize(state, start, last);
  state.level--;
  Object.assign(state, { blkIndent, lineMax });
}

/** markdown-it would leave out what is nested deeper, and say nothing. */
export const refuseDeep: BlockRule = ({ level }) => {
  assertFits('blockDepth', level + 1);
  return false;
};

/** An element of running text takes about two tokens. */
export function refuseMany({ tokens }: StateInline): boolean {
  assertFits('elements', tokens.length / 2);
  return false;
}
