import type { Source } from '../source.js';

/** Where a macro is used. */
export interface Place {
  source: Source;
  matter: Record<string, unknown>;
  /** The file that has the macro, which may be an included one. */
  path: string;
  /** How many includes led to that file. */
  depth: number;
  /** Notes that the macro could not be expanded. */
  cannotExpand(): undefined;
}

/** What stands in the place of a macro. With a `path`, it is from that file, and may have macros of its own. */
export interface Expansion {
  text: string;
  path?: string;
}

/** Something that a generator replaces in the text before that is read as Markdown. */
export interface Macro {
  applies(source: Source): boolean;
  pattern: RegExp;
  /** Called once for each file that has a match. What it gives is called for each, and gives nothing to leave it. */
  expander(
    text: string,
  ): (match: RegExpExecArray, place: Place) => Promise<Expansion | undefined> | Expansion | undefined;
}

/** Fences code that a macro brings, which may hold shorter fences of its own. */
export const LONG_FENCE = '`'.repeat(12);
