import type { NotesFile } from './files.js';
import { type Heading, headingsOf, isRule, plainHeadingsOf } from './headings.js';
import type { Titled, TitleReader } from './titles.js';

/** The lines of a file that are about one release. */
export interface ReleasePart {
  /** Undefined for what is not yet released, and for text that names no version. */
  release?: string;
  lines: { line: number; text: string; level?: number; indent: number }[];
}

const UNRELEASED = /^\W*(?:unreleased|upcoming|next|master|main|head|in development)\b(?! [a-z]+ [a-z])/i;
const LINK_DEFINITION = /^\[[^\]]+\]: |^\.\. _/;

const ABOUT_UPGRADES = /\b(?:upgrad|migrat|breaking|change ?log|notable changes)/i;

/** A README with all but its sections on upgrading made blank, so that each line keeps its number. */
export function upgradeSections(text: string): string {
  const lines = text.split('\n');
  const headings = headingsOf(lines);
  let open: number | undefined;
  const kept = lines.map((line, index) => {
    const heading = headings.get(index);
    if (heading && !(open && heading.level > open))
      open = ABOUT_UPGRADES.test(heading.text) ? heading.level : undefined;
    return open ? line : '';
  });
  return kept.join('\n');
}

/** Cuts notes at the headings that name a version. What is about another package is left out. */
export function sectionsOf(text: string, file: NotesFile, readTitle: TitleReader): ReleasePart[] {
  const lines = text.split('\n');
  const whole = file.title ? readTitle(file.title) : undefined;
  if (whole?.isForeign) return [];
  const marked = headingsOf(lines);
  const isMarked = whole || file.kind === 'guide' || [...marked.values()].some(({ text }) => readTitle(text));
  const headings = isMarked ? marked : plainHeadingsOf(lines);

  const sections: ReleasePart[] = [{ release: whole?.release, lines: [] }];
  /** The headings of the releases that the current line is under, outermost first. */
  let open: (Titled & Heading)[] = [];
  for (const [index, line] of lines.entries()) {
    const heading = headings.get(index);
    if (heading) {
      const titled = readTitle(heading.text);
      const outer = open.filter(({ level }) => level < heading.level);
      const isPeer = outer.length === 0 && !whole && open.every(({ isPlain }) => !isPlain);
      const opens = titled && (titled.isPlain || titled.isForeign || isPeer);
      const isUnreleased = !titled && outer.length === 0 && UNRELEASED.test(heading.text);
      // Changelogs are careless about levels, so there only the next version ends a release.
      if (opens || isUnreleased || (file.kind === 'guide' && outer.length < open.length)) {
        open = opens ? [...outer, { ...titled, ...heading }] : outer;
        sections.push({ release: isUnreleased ? undefined : (open.at(-1) ?? whole)?.release, lines: [] });
      }
    }
    if (!open.at(-1)?.isForeign && line.trim() && !isRule(line) && !LINK_DEFINITION.test(line)) {
      const { level } = heading ?? marked.get(index) ?? {};
      sections.at(-1)?.lines.push({ line: index + 1, text: line.trim(), level, indent: line.search(/\S/) });
    }
  }
  return sections.filter((section) => section.lines.length > 0);
}
