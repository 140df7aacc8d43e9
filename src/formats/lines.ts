import { clip } from '../base/words.js';

/** Offsets in a file's text: the first, and the one after the last. */
export type Span = [start: number, end: number];

/** Counts how many of the sorted `offsets` are at or before `offset`. */
export function countUpTo(offsets: number[], offset: number): number {
  let [low, high] = [0, offsets.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((offsets[middle] ?? 0) <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Gives the line, from 1, of an offset in a text. */
export type LineFinder = (offset: number) => number;

export function lineFinder(text: string): LineFinder {
  let starts: number[] | undefined;
  return (offset) => {
    starts ??= Array.from(text.matchAll(/\n/g), ({ index }) => index + 1);
    return countUpTo(starts, offset) + 1;
  };
}

/** The lines that a span touches, as one. Of a very long line, it is the part around the span. */
export function quoteAt(text: string, [start, end]: Span): string {
  const before = text.slice(Math.max(0, start - 120), start);
  const after = text.slice(end, end + 300).split('\n', 1)[0];
  const lead =
    start > 120 && !before.includes('\n')
      ? `…${before.slice(-40).replace(/^\S*/, '')}`
      : before.slice(before.lastIndexOf('\n') + 1);
  const quote = lead + text.slice(start, Math.min(end, start + 2000)) + after;
  return clip(quote.replace(/\s+/g, ' ').trim());
}

/** Runs a sticky or global pattern from an offset. */
export function matchFrom(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

/** Sorted spans that do not overlap. */
export function merged(spans: Span[]): Span[] {
  const result: Span[] = [];
  for (const [start, end] of spans.toSorted((a, b) => a[0] - b[0])) {
    const last = result.at(-1);
    if (last && start < last[1]) last[1] = Math.max(last[1], end);
    else result.push([start, end]);
  }
  return result;
}

/** Tells whether an offset is in one of the merged `spans`. */
export function within(spans: Span[]): (offset: number) => boolean {
  const edges = spans.flat();
  return (offset) => countUpTo(edges, offset) % 2 === 1;
}
