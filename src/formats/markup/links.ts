import { isMarkdown, type Raw, textOf } from './content.js';

/** The targets of all the links of a page, those in its menus too, or the addresses in a sitemap. */
export async function linksOf(raw: Raw): Promise<string[]> {
  const text = await textOf(raw);
  const markup = isMarkdown(raw.path) ? (await import('./markdown.js')).markdownAsHtml(text) : text;
  const { Parser } = await import('htmlparser2');
  const links = new Set<string>();
  let written = '';
  const add = (target: string | undefined): unknown => target && links.add(target.trim().replace(/#.*/s, ''));
  new Parser(
    {
      onopentag: (name, { href, src }) => {
        written = '';
        add(name === 'a' ? href : name === 'iframe' || name === 'frame' ? src : undefined);
      },
      ontext: (piece) => {
        written += piece;
      },
      onclosetag: (name) => add(name === 'loc' ? written : undefined),
    },
    { recognizeCDATA: true },
  ).end(markup);
  return [...links].filter(Boolean);
}
