import { lineFinder, matchFrom, type Span } from '../formats/lines.js';
import type { Parsed } from './outline.js';

/** Reading a syntax tree takes up to 400 times the size of its text. No person writes a larger file than this. */
const WHOLE_CHARS = 2 * 1024 * 1024;
const SLICE_CHARS = 512 * 1024;

/** A line that may end a declaration, so not a comment, attribute or decorator, which belong to the next one. */
const LAST_LINE = String.raw`^(?![#@/]).+(?<![,\\]|\)\])\n+`;
const FIRST_LINES = String.raw`(?:[#@/].*\n){0,100}(?!(?:else|elif|except|finally|where)\b)[a-z_]`;
const BETWEEN_DECLARATIONS = new RegExp(`${LAST_LINE}(?=${FIRST_LINES})`, 'gim');

/** A run of whole lines of a file. */
export interface Slice {
  start: number;
  end: number;
  linesBefore: number;
}

/** The offsets of what was parsed count from its own start. */
export type ParsedSlice = Slice & Parsed;

/**
 * Cuts a large file between what look like declarations at its top, so that each slice can be parsed alone. A cut that
 * falls within a string or a block after all shows as an error in the slice.
 */
export function slicesOf(text: string): Slice[] {
  const starts = [0];
  const cutAfter = (start: number): RegExpExecArray | null =>
    text.length > WHOLE_CHARS ? matchFrom(BETWEEN_DECLARATIONS, text, start + SLICE_CHARS) : null;
  for (let cut = cutAfter(0); cut; cut = cutAfter(cut.index)) starts.push(cut.index + cut[0].length);
  const lineAt = lineFinder(text);
  return starts.map((start, index) => ({
    start,
    end: starts[index + 1] ?? text.length,
    linesBefore: start === 0 ? 0 : lineAt(start) - 1,
  }));
}

/** The comments or the errors of a whole file. */
export function spansIn(slices: ParsedSlice[], kind: keyof Parsed): Span[] {
  return slices.flatMap((slice) => slice[kind].map(([from, to]): Span => [slice.start + from, slice.start + to]));
}
