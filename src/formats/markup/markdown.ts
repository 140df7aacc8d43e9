import { frontMatterOf, withoutFrontMatter } from './front-matter.js';
import { INCLUDES } from './markdown/includes.js';
import { expandMacros } from './markdown/macros.js';
import { htmlOfMarkdown } from './markdown/parser.js';
import { shortcodes } from './markdown/shortcodes.js';
import type { Generator, Source } from './source.js';
import { atLine, escaped } from './written-html.js';

/** These show the title in the front matter as the first heading of a page that has none. */
const SHOW_TITLE: (Generator | undefined)[] = ['docusaurus', 'hugo', 'mkdocs'];

/** A noncharacter, which stands for a bar that does not end a cell. */
const BAR = '\ufdd2';

/** MDX's own parser throws on much that sites publish, such as `{#id}` in a heading, so markdown-it is taught JSX. */
export async function render(text: string, source: Source): Promise<string> {
  // Docusaurus reads `.md` files as MDX too.
  const isMdx =
    /\.mdx$/i.test(source.path) || source.generator === 'docusaurus' || /^import \w+ from ['"]@theme\//m.test(text);
  const showsTitle = SHOW_TITLE.includes(source.generator);
  const matter = showsTitle ? await frontMatterOf(text) : {};
  const expanded = await expandMacros(withoutFrontMatter(text), { source, matter, macros: [...INCLUDES, shortcodes] });
  const written = source.generator === 'mkdocs' ? withBarsKept(expanded.text) : expanded.text;
  const html = htmlOfMarkdown(written, { source, isMdx, lineAt: expanded.lineAt, line: 1 }).replaceAll(BAR, '|');
  const { title, hide_title: isHidden } = matter;
  const needsTitle = typeof title === 'string' && !isHidden && !/<h1[\s>]/.test(html);
  return needsTitle ? `<h1 ${atLine(1)}>${escaped(title)}</h1>${html}` : html;
}

/** Python-Markdown, unlike GitHub, does not end a cell at a bar within a code span. */
function withBarsKept(text: string): string {
  return text.replace(/(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/g, (code) => code.replace(/(?<!\\)\|/g, BAR));
}
