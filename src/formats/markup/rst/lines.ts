export interface Line {
  /** Without its indentation, and empty for a blank line. */
  text: string;
  indent: number;
  number: number;
}

const TAB_WIDTH = 8;

export function lineOf(written: string, number: number): Line {
  const text = written.trim();
  return { text, indent: text ? written.length - written.trimStart().length : 0, number };
}

/** The lines of an included file all have the `number` of the line that includes it. */
export function linesOf(text: string, number?: number): Line[] {
  return text.split('\n').map((line, index) => lineOf(withoutTabs(line), number ?? index + 1));
}

function withoutTabs(line: string): string {
  let added = 0;
  return line.replace(/\t/g, (_tab, at: number) => {
    const width = TAB_WIDTH - ((at + added) % TAB_WIDTH);
    added += width - 1;
    return ' '.repeat(width);
  });
}

export function written({ text, indent }: Line): string {
  return ' '.repeat(indent) + text;
}

export function textOf(lines: Line[]): string {
  return lines.map(written).join('\n');
}

export function dedented(lines: Line[]): Line[] {
  const least = lines.reduce((sofar, { text, indent }) => (text ? Math.min(sofar, indent) : sofar), Infinity);
  return lines.map((line) => (line.text ? { ...line, indent: line.indent - least } : line));
}

/** Walks through the lines of one block. */
export class Cursor {
  #at = 0;

  constructor(private readonly lines: Line[]) {}

  peek(ahead = 0): Line | undefined {
    return this.lines[this.#at + ahead];
  }

  take(count: number): Line[] {
    this.#at += count;
    return this.lines.slice(this.#at - count, this.#at);
  }

  takeWhile(test: (line: Line) => boolean): Line[] {
    let count = 0;
    for (let line = this.peek(); line && test(line); line = this.peek(count)) count++;
    return this.take(count);
  }

  /** Goes to the next line that is not blank, and gives it. */
  next(): Line | undefined {
    this.takeWhile(({ text }) => !text);
    return this.peek();
  }

  takeIndented(): Line[] {
    return dedented(this.takeWhile(({ text, indent }) => !text || indent > 0));
  }

  /** What follows the marker that starts this line, and the indented lines after it, wherever they start. */
  takeMarked(marker: string): Line[] {
    return [...this.#takeRest(marker), ...this.takeIndented()];
  }

  /** Like `takeMarked`, for a list item, whose lines are measured from the text after its marker. */
  takeItem(marker: string): Line[] {
    const first = this.#takeRest(marker).map((line) => ({ ...line, indent: marker.length }));
    return dedented([...first, ...this.takeWhile(({ text, indent }) => !text || indent > 0)]);
  }

  #takeRest(marker: string): Line[] {
    return this.take(1).map(({ text, number }) => lineOf(text.slice(marker.length).trim(), number));
  }
}

/** A line of one punctuation mark, repeated. */
export function isRule(line: Line): boolean {
  return line.indent === 0 && /^[!-/:-@[-`{-~]/.test(line.text) && line.text === line.text[0]?.repeat(line.text.length);
}

/** The section title that starts `ahead` lines on, if one does, and how many lines it takes. */
export function titleAt(cursor: Cursor, ahead = 0): { line: Line; style: string; height: number } | undefined {
  const [first, second, third] = [0, 1, 2].map((step) => cursor.peek(ahead + step));
  if (!first?.text || !second?.text) return undefined;
  if (isRule(first) && third && isRule(third) && first.text[0] === third.text[0] && covers(first, second)) {
    return { line: second, style: `over ${first.text[0]}`, height: 3 };
  }
  const isTitle = first.indent === 0 && isRule(second) && covers(second, first);
  return isTitle ? { line: first, style: `under ${second.text[0]}`, height: 2 } : undefined;
}

/** A rule that is too short for its title still counts, from four marks on. */
function covers(rule: Line, title: Line): boolean {
  return rule.text.length >= Math.min(title.text.length, 4);
}
