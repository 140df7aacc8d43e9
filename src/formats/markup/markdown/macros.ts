import type { Source } from '../source.js';

/** Where a macro is used. */
export interface Place {
  source: Source;
  matter: Record<string, unknown>;
  macros: Macro[];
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

type Page = Pick<Place, 'source' | 'matter' | 'macros'>;

/** Gives the text with its includes and shortcodes filled in, and the source's line for each of its lines. */
export async function expandMacros(text: string, page: Page): Promise<{ text: string; lineAt(index: number): number }> {
  const lines: number[] = [];
  const expanded = await expand(text, { ...page, path: page.source.path, depth: 0 }, lines);
  return { text: expanded, lineAt: (index) => lines[index] ?? index + 1 };
}

/** Fills `lines` for the page itself. All of an included file is at the one line `includedAt`. */
async function expand(
  text: string,
  file: Omit<Place, 'cannotExpand'>,
  lines: number[],
  includedAt?: number,
): Promise<string> {
  const uses = file.macros
    .filter((macro) => macro.applies(file.source))
    .flatMap((macro) => {
      const matches = [...text.matchAll(macro.pattern)];
      const expander = matches.length > 0 && macro.expander(text);
      return expander ? matches.map((match) => ({ match, expander })) : [];
    });
  if (uses.length === 0) return text;
  const pieces: string[] = [];
  let [done, line] = [0, 1];
  /** Adds what stands for the text up to `end`. Its lines count on as far as those that it replaces do. */
  const add = (end: number, piece = text.slice(done, end)): void => {
    const last = line + breaksIn(text.slice(done, end));
    for (let step = 1, breaks = breaksIn(piece); step <= breaks; step++) lines.push(Math.min(line + step, last));
    pieces.push(piece);
    [done, line] = [end, last];
  };
  lines.push(1);
  for (const { match, expander } of uses.sort((a, b) => a.match.index - b.match.index)) {
    if (match.index < done) continue;
    add(match.index);
    const at = includedAt ?? line;
    const cannotExpand = (): undefined => void file.source.cannotExpand(at, match[0]);
    const expansion = await expander(match, { ...file, cannotExpand });
    if (!expansion) continue;
    const { path } = expansion;
    const piece = path
      ? await expand(expansion.text, { ...file, path, depth: file.depth + 1 }, [], at)
      : expansion.text;
    add(match.index + match[0].length, piece);
  }
  add(text.length);
  return pieces.join('');
}

function breaksIn(text: string): number {
  return text.split('\n').length - 1;
}
