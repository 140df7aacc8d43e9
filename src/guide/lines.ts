import { countUpTo } from '../formats/lines.js';

/** The lines of a text, counted from 1 as Markdown counts them. */
export class Lines {
  readonly #starts: number[];

  constructor(readonly text: string) {
    this.#starts = [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (match) => match.index + match[0].length)];
  }

  /** The offset at which a line starts; past the last line, the end of the text. */
  start(line: number): number {
    return this.#starts[line - 1] ?? this.text.length;
  }

  lineAt(offset: number): number {
    return countUpTo(this.#starts, offset);
  }
}

/** Text to put in place of the characters from `start` up to `end`. */
export interface Replacement {
  start: number;
  end: number;
  text: string;
}

export function replaced(text: string, edits: Replacement[]): string {
  const sorted = edits.toSorted((a, b) => a.start - b.start);
  const edited = sorted.map((edit, index) => text.slice(sorted[index - 1]?.end ?? 0, edit.start) + edit.text);
  return edited.join('') + text.slice(sorted.at(-1)?.end ?? 0);
}
