import { printable } from '../report/terminal.js';

/** Markup that is safe to write out. Any other value that goes into `html` is text. */
export class Html {
  constructor(readonly source: string) {}
}

export type HtmlContent = Html | string | number | false | null | undefined | HtmlContent[];

/** What XML forbids beside control characters: half a surrogate pair, and two non-characters. */
const NOT_XML = /[\p{Cs}\ufffe\uffff]/gu;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

function sourceOf(content: HtmlContent): string {
  if (content instanceof Html) return content.source;
  if (Array.isArray(content)) return content.map(sourceOf).join('');
  if (content === false || content === null || content === undefined) return '';
  return printable(String(content))
    .replace(NOT_XML, '\ufffd')
    .replace(/[&<>"]/g, (sign) => ENTITIES[sign] ?? sign);
}

/** HTML or XML, in which every value is escaped unless it is markup itself. Attributes take double quotes. */
export function html(markup: TemplateStringsArray, ...values: HtmlContent[]): Html {
  return new Html(markup.map((part, index) => part + sourceOf(values[index])).join(''));
}

/** A link if the address is on the web, and otherwise the label alone. */
export function link(label: HtmlContent, address: string | undefined): Html {
  if (!address || !/^https?:\/\//i.test(address) || !URL.canParse(address)) return html`${label}`;
  const url = Object.assign(new URL(address), { username: '', password: '' });
  return html`<a href="${url.href}" rel="noreferrer">${label}</a>`;
}

/** An element's id, which is also its own URL fragment. Different parts never give the same one. */
export function anchor(...parts: (string | number)[]): string {
  return parts.map((part) => String(part).replace(/[^a-z\d-]/giu, (sign) => `_${sign.codePointAt(0)}_`)).join('.');
}

/** Where a link leads. It lies inside a `details`, which the browser then unfolds, and the reader can fold again. */
export function landing(id: string): Html {
  return html`<span class="landing" id="${id}"></span>`;
}

export function day(date: string): Html {
  return html`<time datetime="${date}">${date.slice(0, 10)}</time>`;
}

export function minute(date: string): Html {
  return html`<time datetime="${date}">${date.slice(0, 10)} ${date.slice(11, 16)} UTC</time>`;
}
