import { remembered } from '../../base/once.js';

/** A parser takes all that follows these for their content, tags included. */
export const RAW_TEXT_TAGS = /<(\/?)(title|script|style|textarea|xmp)(?=[\s/>])/gi;
/** Within a paragraph, these too would hide the text that follows them, or change what it is. */
export const ENCLOSING_TAGS =
  /<(\/?)(title|script|style|textarea|xmp|head|template|noscript|svg|button|select|iframe|nav|table|pre|h[1-6])(?=[\s/>])/gi;

/** Makes text of each of the `tags` that is never closed, as in "Pass --name <title> to name it". */
export function withUnclosedAsText(html: string, tags: RegExp): string {
  const open = new Map<string, number[]>();
  const unclosed: number[] = [];
  for (const { 1: closes, 2: written = '', index } of html.matchAll(tags)) {
    const name = written.toLowerCase();
    const starts = remembered(open, name, () => []);
    if (!closes) starts.push(index);
    // A script may name its own tag. A title never does, so its end belongs to the last start.
    else for (const start of starts.splice(0).slice(0, name === 'title' ? -1 : 0)) unclosed.push(start);
  }
  const cuts = [...unclosed, ...[...open.values()].flat()].sort((a, b) => a - b);
  return [-1, ...cuts].map((cut, index) => html.slice(cut + 1, cuts[index])).join('&lt;');
}
