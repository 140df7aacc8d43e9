import { LIMITS } from '../../base/limits.js';
import { type LineFinder, lineFinder } from '../lines.js';
import { isTable, type Table } from './entries.js';

/** The names and list indexes that lead to a value. */
export type DataPath = (string | number)[];

export interface DataDocument {
  data: unknown;
  /** The line of a key. One that was merged in, or is behind an alias, has that of the nearest key around it. */
  lineOf(path: DataPath): number | undefined;
  /** Where YAML's aliases and merges lead: the line at which the value was typed, and its tag, such as `!include`. */
  originOf?(path: DataPath): { line: number; tag?: string } | undefined;
}

export interface ParseOptions {
  /** Keeps each scalar as it was typed, where a format would make `1.10` a number. */
  asText?: boolean;
  /** Does so only under a key such as `version` or `tag`. */
  versionsAsText?: boolean;
  /** Lets a repeated key replace the earlier one, as many programs do. */
  lastWins?: boolean;
  /** Refuses a value that holds itself, which only YAML can write, and which has no text. */
  noLoops?: boolean;
  /** The one key that is wanted. A format whose entries stand alone then passes over the others. */
  sought?: string;
}

export interface DataFormat {
  name: string;
  paths: RegExp;
  /** What `parse` gives depends on `sought`. */
  entriesStandAlone?: boolean;
  /** Throws `BrokenData`. */
  parse(text: string, options?: ParseOptions): Promise<DataDocument[]>;
}

/** Text that is not valid in its format. The message gives the cause and never quotes the text, which may be secret. */
export class BrokenData extends Error {
  override name = 'BrokenData';

  constructor(
    cause: string,
    readonly line?: number,
  ) {
    super(cause);
  }
}

export const TOO_DEEP = `it nests deeper than the limit of ${LIMITS.dataDepth}`;
export const NO_BREAK = 'a no-break space stands where a plain one belongs';

/** A mistake at an offset. Pasting from a web page brings a character that no message of a parser would explain. */
export function brokenAt(text: string, offset: number, cause: string): BrokenData {
  return new BrokenData(text[offset] === '\u00a0' ? NO_BREAK : cause, lineFinder(text)(offset));
}

export function assertShallow(depth: number, text: string, offset: number): void {
  if (depth > LIMITS.dataDepth) throw brokenAt(text, offset, TOO_DEEP);
}

/** `offsets` lists where each key stands. It is run only when a line is asked for. */
export function documentOf(
  data: unknown,
  lineAt: LineFinder,
  offsets: () => Iterable<[DataPath, number]>,
): DataDocument {
  let byPath: Map<string, number> | undefined;
  return {
    data,
    lineOf(path) {
      byPath ??= new Map(Array.from(offsets(), ([each, offset]) => [each.join('\0'), offset]));
      const offset = path
        .map((_, depth) => byPath?.get(path.slice(0, depth + 1).join('\0')))
        .findLast(Number.isInteger);
      return offset === undefined ? undefined : lineAt(offset);
    },
  };
}

export type FlatEntry = [name: string, value: unknown, offset: number];

/** A document of one level. */
export function flatDocument(lineAt: LineFinder, entries: FlatEntry[]): DataDocument {
  const data = Object.fromEntries(entries.map(([name, value]) => [name, value]));
  return documentOf(data, lineAt, () => entries.map(([name, , offset]) => [[name], offset]));
}

/** The lines that hold something, each with its offset and without the space around it. */
export function filledLines(text: string, comment: RegExp): [line: string, offset: number][] {
  return [...text.matchAll(/^.+/gm)]
    .map(({ 0: line, index }): [string, number] => [line.trim(), index])
    .filter(([line]) => line !== '' && !comment.test(line));
}

export type NestedEntry = [path: DataPath, value: unknown, offset: number];

/**
 * A document of values that each have a path, in which a number stands for an item of a list. Tables at one path are
 * merged, and of other values the last holds.
 */
export function nestedDocument(text: string, entries: Iterable<NestedEntry>): DataDocument {
  const data: Table = Object.create(null);
  const offsets: [DataPath, number][] = [];
  for (const [path, value, offset] of entries) {
    assertShallow(path.length, text, offset);
    let holder = data;
    for (const [depth, name] of path.entries()) {
      const [old, next] = [holder[name], path[depth + 1]];
      const isLeaf = next === undefined && !isTable(value);
      const isList = typeof next === 'number';
      if (isLeaf || !(isList ? Array.isArray(old) : isTable(old))) {
        holder[name] = isLeaf ? value : isList ? [] : Object.create(null);
        offsets.push([path.slice(0, depth + 1), offset]);
      }
      holder = holder[name] as Table;
    }
  }
  return documentOf(data, lineFinder(text), () => offsets);
}
