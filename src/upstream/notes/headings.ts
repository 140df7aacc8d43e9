export interface Heading {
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
export function headingsOf(lines: string[]): Map<number, Heading> {
  const headings = new Map<number, Heading>();
  /** An underlined heading's level is the order in which its style first appears. */
  const styles: string[] = [];
  let inCode = false;
  for (const [index, line] of lines.entries()) {
    if (/^\s*```[^`]*$/.test(line)) inCode = !inCode;
    if (inCode || line.length > MAX_LENGTH || !line.trim() || isRule(line)) continue;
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
export function plainHeadingsOf(lines: string[]): Map<number, Heading> {
  return new Map(
    lines.flatMap((line, index): [number, Heading][] =>
      line.length <= 100 && !lines[index - 1]?.trim().match(/\w/) && PLAIN_TITLE.test(line)
        ? [[index, { text: plain(line), level: 1 }]]
        : [],
    ),
  );
}

export function isRule(line: string): boolean {
  return RULE.test(line);
}

function plain(text: string): string {
  return text.replace(/\]\([^)]*\)|<[^<>]*>|\{#[^}]*\}/g, ' ').trim();
}
