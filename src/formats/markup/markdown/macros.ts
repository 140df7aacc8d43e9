import { INCLUDES } from './includes.js';
import type { Macro, Place } from './macro.js';
import { shortcodes } from './shortcodes.js';

/** Docusaurus reads what such a fence holds as if there were none. It keeps JSX from other Markdown tools. */
const mdxFence: Macro = {
  applies: ({ generator, path }) => generator === 'docusaurus' || path.endsWith('.mdx'),
  pattern: /^(`{3,})mdx-code-block\n((?:(?!\1).*\n)*)\1$/gm,
  expander: () => (match) => ({ text: `\n${match[2]}` }),
};

const MACROS = [...INCLUDES, shortcodes, mdxFence];

type Page = Pick<Place, 'source' | 'matter'>;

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
  const uses = MACROS.filter((macro) => macro.applies(file.source)).flatMap((macro) => {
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
