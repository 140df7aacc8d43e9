import type { NotesFile } from './files.js';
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
  const hasVersions = whole || [...marked.values()].some(({ text }) => readTitle(text));
  const tellsOfUpgrades = (): boolean => /upgrad|breaking|deprecat|\b(new|previous|older|major) version/i.test(text);
  if (file.mayBeFeature && !hasVersions && !(file.kind === 'guide' && tellsOfUpgrades())) return [];
  const isMarked = hasVersions || file.kind === 'guide';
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
    if (!open.at(-1)?.isForeign && line.trim() && !RULE.test(line) && !LINK_DEFINITION.test(line)) {
      const { level } = heading ?? marked.get(index) ?? {};
      sections.at(-1)?.lines.push({ line: index + 1, text: line.trim(), level, indent: line.search(/\S/) });
    }
  }
  return sections.filter((section) => section.lines.length > 0);
}

interface Heading {
  text: string;
  /** A lower level holds the higher ones that follow it. */
  level: number;
}

const RULE = /^([=\-~^*+#"'`_.])\1{2,}\s*$/;
const MARKED = /^(#{1,6}|={1,6}(?= ))\s*(?!\d+\b(?![.-]))(\S.*)$/;
const HTML = /^\s*<h([1-6])\b/i;
/** A long line is prose, and is not worth a search for markup. */
const MAX_LENGTH = 400;

/** The headings of Markdown, reStructuredText, AsciiDoc or HTML, by the index of their line. */
function headingsOf(lines: string[]): Map<number, Heading> {
  const headings = new Map<number, Heading>();
  /** An underlined heading's level is the order in which its style first appears. */
  const styles: string[] = [];
  let inCode = false;
  for (const [index, line] of lines.entries()) {
    if (/^\s*```[^`]*$/.test(line)) inCode = !inCode;
    if (inCode || line.length > MAX_LENGTH || !line.trim() || RULE.test(line)) continue;
    const [marked, html, underline] = [MARKED.exec(line), HTML.exec(line), RULE.exec(lines[index + 1] ?? '')?.[1]];
    if (marked) headings.set(index, { text: plain(marked[2] ?? ''), level: marked[1]?.length ?? 1 });
    else if (html) headings.set(index, { text: plain(line), level: Number(html[1]) });
    else if (underline && !/^\s*[-*+] /.test(line) && !/^```/.test(lines[index + 1] ?? '')) {
      const style = lines[index - 1]?.startsWith(underline.repeat(3)) ? underline.repeat(2) : underline;
      if (!styles.includes(style)) styles.push(style);
      headings.set(index, { text: plain(line), level: styles.indexOf(style) + 1 });
    }
  }
  return headings;
}

const PLAIN_TITLE =
  /^(?:\* Noteworthy )?[*_[]{0,2}(?:\d{4}-\d\d-\d\d\W+)?(?:[a-z][\w.-]*:? +){0,5}[(v[]{0,2}\d+(?:[._-]\d+)+(?![^(]*[a-z]{2} [a-z]+ [a-z]{2})/i;

/** In a file with no markup, a release's notes start at a short line at the margin, such as `Version 1.2 (3 May)`. */
function plainHeadingsOf(lines: string[]): Map<number, Heading> {
  const titles = [...lines.entries()].filter(
    ([index, line]) => line.length <= 100 && !/\w/.test(lines[index - 1] ?? '') && PLAIN_TITLE.test(line),
  );
  return new Map(titles.map(([index, line]) => [index, { text: plain(line), level: 1 }]));
}

function plain(text: string): string {
  return text.replace(/\]\([^)]*\)|<[^<>]*>|\{#[^}]*\}/g, ' ').trim();
}
