import type { Unit } from '../../base/units.js';
import type { Texts } from '../../code/program.js';
import type { Part } from '../../code/view.js';
import type { Files, SourceFile } from './files.js';

/** One place in one file. */
export interface Match {
  part: Part;
  line: number;
  quote: string;
  /** In plain form. */
  value?: string;
  unit?: Unit;
  /** The code that a pattern's `$KEY` and `$VALUE` matched, where it has a `$KEY`. */
  written?: { key: string; value?: string };
  /** Why what stands here cannot be read. */
  doubt?: string;
  /** It counts only if no file has a better match, as a parameter does beside a constant of its name. */
  isLastResort?: boolean;
  /** Other files may settle the doubt. These are the paths of those that were asked for and not given. */
  needs?: string[];
}

/** A match whose part is still to be told from its offset. */
export type Placed = Omit<Match, 'part'> & { offset: number };

/** One way to read files. */
export interface Query {
  /** What is asked. With a file's content and extension, it decides the answer. */
  identity: string[];
  /** Whether this kind of file can be read this way, and if it cannot, what kinds can. */
  only?: { reads(path: string): boolean; kinds: string };
  /** Gives the matches in every part of the file. Throws `Unreadable` for a file that it cannot read. */
  search(file: SourceFile, files: Files, others?: Texts): Promise<Match[]>;
}

/** Whether each word of `wanted` is in the file. It spares parsing a file that cannot hold a phrase or pattern. */
export function hasWords({ text, language }: SourceFile, wanted: string): boolean {
  const whole = language?.continuation ? text.replace(language.continuation, '') : text;
  return (wanted.match(/\w+/g) ?? []).every((word) => whole.includes(word));
}
