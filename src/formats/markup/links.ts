import { type Raw, textOf } from './content.js';
import { htmlOf, markupOf } from './markups.js';
import { Source } from './source.js';

/** The targets of all the links of a page, those in its menus too, or the addresses in a sitemap. */
export async function linksOf(raw: Raw): Promise<string[]> {
  const text = await textOf(raw);
  const markup = markupOf(raw.path);
  const html = markup ? await htmlOf(markup, text, new Source(raw.path)) : text;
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
  ).end(html);
  return [...links].filter(Boolean);
}
