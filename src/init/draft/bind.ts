import { UsageError } from '../../base/errors.js';
import { countUpTo } from '../../formats/lines.js';
import { readGuide, saveGuide } from '../../guide/files.js';
import { Lines, type Replacement, replaced } from '../../guide/lines.js';
import { type GuideLine, GuideMistake } from '../../guide/mistake.js';
import type { Guide } from '../../guide/parse.js';

/** A fact for the comment above a line of a guide. */
export interface DraftedFact extends GuideLine {
  id: string;
  /** A value or a verdict, as a comment holds it. */
  written: string;
}

export interface Bound {
  /** The guides that were changed. */
  bound: string[];
  /** Gives a line the number that it has now. */
  moved<T extends GuideLine>(place: T): T;
}

/** A page in one of these would show an HTML comment, or fail to build. */
const NO_COMMENTS = /\.(mdx|rst|adoc|asciidoc)$/i;

/** The guides to draft from. One with a mistake in its comments is passed over, unless it is to be written to. */
export async function openGuides(paths: string[], toBind = false): Promise<{ guides: Guide[]; notices: string[] }> {
  const guides: Guide[] = [];
  const notices: string[] = [];
  for (const path of paths) {
    if (toBind && NO_COMMENTS.test(path)) throw new UsageError(`${path}: --bind writes comments into Markdown only`);
    try {
      guides.push(await readGuide(path, path));
    } catch (error) {
      if (toBind || !(error instanceof GuideMistake)) throw error;
      notices.push(`no claim was drafted from a guide with a mistake: ${error.message}`);
    }
  }
  return { guides, notices };
}

/** Writes the facts into the guides. */
export async function bind(guides: Guide[], facts: DraftedFact[]): Promise<Bound> {
  const added = new Map<string, number[]>();
  for (const guide of guides) {
    const { file, text } = guide;
    const comments = commentsFor(
      guide,
      facts.filter((fact) => fact.file === file),
    );
    if (comments.size === 0) continue;
    await saveGuide(file, { file, text: withComments(text, comments) });
    added.set(file, [...comments.keys()]);
  }
  return {
    bound: [...added.keys()],
    moved: (place) => ({ ...place, line: place.line + countUpTo(added.get(place.file) ?? [], place.line) }),
  };
}

/** The facts to put above each line, in the order of the lines. What the guide states already is left out. */
function commentsFor({ bindings }: Guide, facts: DraftedFact[]): Map<number, Set<string>> {
  const stated = new Set(bindings.flatMap(({ line, facts: own }) => own.map(({ name }) => `${line} ${name}`)));
  const comments = new Map<number, Set<string>>();
  for (const { line, id, written } of facts) {
    if (stated.has(`${line} ${id}`)) continue;
    comments.set(line, (comments.get(line) ?? new Set<string>()).add(`${id} = ${written}`));
  }
  return comments;
}

/** Each comment is a whole line, so that taking those lines out gives the guide back. */
function withComments(text: string, comments: Map<number, Set<string>>): string {
  const lines = new Lines(text);
  const insertions = [...comments].map(([line, own]): Replacement => {
    const start = line === 1 && text.startsWith('\ufeff') ? 1 : lines.start(line);
    const newline = /\r\n?|\n/.exec(text.slice(lines.start(Math.max(1, line - 1)), lines.start(line + 1)))?.[0] ?? '\n';
    return { start, end: start, text: `<!-- rests-on: ${[...own].join('; ')} -->${newline}` };
  });
  return replaced(text, insertions);
}
