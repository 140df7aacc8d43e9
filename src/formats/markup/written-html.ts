import { LINE_ATTRIBUTE } from './elements.js';

/** Text as it is written in HTML, between tags or within double quotes. */
export function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** The attribute that says which line of the source an element came from. */
export function atLine(line: number): string {
  return `${LINE_ATTRIBUTE}="${line}"`;
}

export function anchorHtml(id: string): string {
  return `<a id="${escaped(id)}"></a>`;
}

export function linkHtml(target: string | undefined, html: string): string {
  return target === undefined ? html : `<a href="${escaped(target)}">${html}</a>`;
}

export function codeBlockHtml(code: string, language: string | undefined, line: number): string {
  return `<pre ${atLine(line)}><code${language ? ` class="language-${escaped(language)}"` : ''}>${escaped(code)}</code></pre>`;
}
