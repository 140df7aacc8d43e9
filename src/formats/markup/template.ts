import type { Selectors } from './content.js';

const KEPT_FROM_HEAD = /^<(?:title|meta[^>]*(?:charset|http-equiv))/i;

/**
 * Cuts the bytes of a page down to its `main` element, where that is the content, and the tags that say how to read it.
 * The template around it is most of a page, and is what differs between two builds of the same text.
 * Whenever the cut could change what is read, the page is left whole.
 */
export function withoutTemplate(bytes: Buffer, { content = 'main', ignore }: Selectors): Buffer {
  // A selector with a combinator or pseudo-class may look at elements outside.
  if (content !== 'main' || ignore.some((selector) => /[\s>+~:]/.test(selector))) return bytes;
  const [last, end] = [bytes.lastIndexOf('<main'), bytes.lastIndexOf('</main>')];
  if (last < 0 || end < last) return bytes;
  const html = bytes.toString('latin1', 0, last + '<main>'.length);
  const kept = [bytes.subarray(0, Math.max(0, html.indexOf('<')))];
  const marks =
    /<!--|<(script|style|noscript|template|textarea|title)\b|<meta\b[^<>]*>|<main[\s>]|\brole=["']?main\b/gi;
  for (let mark = marks.exec(html); mark; mark = marks.exec(html)) {
    const [text, name] = mark;
    if (/^<main/i.test(text)) return Buffer.concat([...kept, bytes.subarray(mark.index, end + '</main>'.length)]);
    if (text[0] !== '<') return bytes;
    const closer = name ? `</${name}>` : text === '<!--' ? '-->' : '';
    const closed = html.indexOf(closer, marks.lastIndex);
    if (closed < 0) return bytes;
    marks.lastIndex = closed + closer.length;
    if (KEPT_FROM_HEAD.test(text)) kept.push(bytes.subarray(mark.index, marks.lastIndex));
  }
  return bytes;
}
