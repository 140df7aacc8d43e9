import { Parser } from 'htmlparser2';
import { lineFinder } from '../lines.js';
import type { Source } from './source.js';
import { anchorHtml, atLine, escaped } from './written-html.js';

/** The elements that Maven's XDoc adds to XHTML, each with the one that it is read as. */
const AS_HTML: Record<string, string> = { properties: 'head', source: 'pre', section: 'div', subsection: 'div' };
const HEADINGS: Record<string, string> = { section: 'h2', subsection: 'h3' };

/** Entities stay as they are written, since a page may use those of HTML. */
export async function render(text: string, source: Source): Promise<string> {
  const lineAt = lineFinder(text);
  const html: string[] = [];
  const onopentag = (name: string, { id, name: title = '' }: Record<string, string>): void => {
    const [line, heading] = [lineAt(parser.startIndex), HEADINGS[name]];
    const attributes = text.slice(parser.startIndex + name.length + 1, parser.endIndex).replace(/\/$/, '');
    html.push(`<${AS_HTML[name] ?? name} ${atLine(line)}${attributes}>`);
    if (heading) html.push(`<${heading}>${anchorHtml(id ?? title.replaceAll(' ', '_'))}${title}</${heading}>`);
    if (name === 'macro' && title !== 'toc') source.cannotExpand(line, `<macro name="${title}">`);
  };
  // In HTML, `</br>` is a second line break.
  const onclosetag = (name: string): unknown => name !== 'br' && html.push(`</${AS_HTML[name] ?? name}>`);
  const ontext = (piece: string): unknown =>
    html.push(text.startsWith('<![CDATA[', parser.startIndex) ? escaped(piece) : piece);
  const parser: Parser = new Parser({ onopentag, onclosetag, ontext }, { xmlMode: true, decodeEntities: false });
  parser.end(text);
  return html.join('');
}
