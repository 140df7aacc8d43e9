import type { Source } from './source.js';

/** Gives the HTML that a site would be built from, so that a source and its built page give one model. */
type Render = (text: string, source: Source) => Promise<string>;

/** Each parser is loaded when the first page needs it. */
const MARKUPS = {
  markdown: { files: /\.(mdx?|markdown)$/i, load: () => import('./markdown.js') },
  rst: { files: /\.(rst|rest)$/i, load: () => import('./rst.js') },
  asciidoc: { files: /\.(adoc|asciidoc)$/i, load: () => import('./asciidoc.js') },
  xdoc: { files: /(^|\/)xdoc\/.*\.xml$/, load: () => import('./xdoc.js') },
} satisfies Record<string, { files: RegExp; load(): Promise<{ render: Render }> }>;

export type Markup = keyof typeof MARKUPS;

/** The markup of a source file. HTML and files that are no pages have none. */
export function markupOf(path: string): Markup | undefined {
  return (Object.keys(MARKUPS) as Markup[]).find((markup) => MARKUPS[markup].files.test(path));
}

export async function htmlOf(markup: Markup, text: string, source: Source): Promise<string> {
  const { render }: { render: Render } = await MARKUPS[markup].load();
  return render(text.replace(/\r\n?/g, '\n'), source);
}
