/** The lines that ranges name, counted from 1. A range without a first or last line is open at that end. */
export function linesIn(text: string, ranges: [first?: number, last?: number][]): string {
  const lines = text.split('\n');
  return lines
    .filter((_, index) => ranges.some(([first = 1, last = Infinity]) => index + 1 >= first && index < last))
    .join('\n');
}

/** Reads a list such as `1,3-5,9-`, with the markup's own sign between the ends of a range. */
export function rangesOf(written: string, sign: string): [first?: number, last?: number][] {
  return written.split(/[,;]/).map((range) => {
    const ends = range.split(sign).map((end) => (Number(end) > 0 ? Number(end) : undefined));
    return [ends[0], ends.at(-1)];
  });
}

/** The lines between the one that has `start` and the next that has `end`. Undefined if the first is not there. */
export function linesBetween(text: string, start: RegExp, end: RegExp): string | undefined {
  const lines = text.split('\n');
  const first = lines.findIndex((line) => start.test(line));
  const last = lines.findIndex((line, index) => index > first && end.test(line));
  return first < 0 ? undefined : lines.slice(first + 1, last < 0 ? undefined : last).join('\n');
}

/** The text after `start` and before `end`. Undefined if either is given and is not there. */
export function textBetween(text: string, start = '', end = ''): string | undefined {
  const first = text.indexOf(start);
  const last = end ? text.indexOf(end, first + start.length) : text.length;
  return first < 0 || last < 0 ? undefined : text.slice(first + start.length, last);
}
