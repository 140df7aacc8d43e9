import { type Raw, textOf } from './content.js';
import { htmlOf, markupOf } from './markups.js';
import { Source } from './source.js';

/** The targets of all the links of a page, those in its menus too, and the `<base>` that they start at. */
export async function linksOf(raw: Raw): Promise<{ links: string[]; base?: string }> {
  const text = await textOf(raw);
  const markup = markupOf(raw.path);
  const html = markup ? await htmlOf(markup, text, new Source(raw.path)) : text;
  const { Parser } = await import('htmlparser2');
  const links = new Set<string>();
  let base: string | undefined;
  const onopentag = (name: string, { href, src }: Record<string, string | undefined>): void => {
    if (name === 'base') base ??= href;
    const target = name === 'a' || name === 'area' ? href : name === 'iframe' || name === 'frame' ? src : undefined;
    if (target) links.add(target.trim().replace(/#.*/s, ''));
  };
  new Parser({ onopentag }).end(html);
  return { links: [...links].filter(Boolean), base };
}
