import { frontMatterOf, withoutFrontMatter } from './front-matter.js';
import { expandMacros } from './markdown/macros.js';
import { htmlOfMarkdown } from './markdown/parser.js';
import type { Generator, Source } from './source.js';
import { atLine, escaped } from './written-html.js';

/** These show the title in the front matter as the first heading of a page that has none. */
const SHOW_TITLE: (Generator | undefined)[] = ['docusaurus', 'hugo', 'mkdocs'];

/** Docusaurus reads `.md` files as MDX too. */
export function render(text: string, source: Source): Promise<string> {
  return renderMarkdown(text, source, source.generator === 'docusaurus' || /^import \w+ from ['"]@theme\//m.test(text));
}

export async function renderMarkdown(text: string, source: Source, isMdx: boolean): Promise<string> {
  const showsTitle = SHOW_TITLE.includes(source.generator);
  const matter = showsTitle ? await frontMatterOf(text) : {};
  const expanded = await expandMacros(withoutFrontMatter(text), { source, matter });
  const html = htmlOfMarkdown(expanded.text, { source, isMdx, lineAt: expanded.lineAt, line: 1 });
  const { title, hide_title: isHidden } = matter;
  const needsTitle = typeof title === 'string' && !isHidden && !/<h1[\s>]/.test(html);
  return needsTitle ? `<h1 ${atLine(1)}>${escaped(title)}</h1>${html}` : html;
}
