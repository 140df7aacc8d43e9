import { matchFrom } from '../../lines.js';
import { escaped } from '../written-html.js';

export interface Tag {
  name: string;
  closes: boolean;
  isEmpty: boolean;
  /** Those whose value is a string. Any other has an empty one. */
  attributes: Map<string, string>;
  end: number;
}

/** Braces are followed no deeper, so that text full of unclosed ones takes linear time. */
const MAX_BRACES = 20;
const NAME = /<(\/?)(?:([A-Za-z][\w.-]*)(?=[\s/>])|(?=>))/y;
const ATTRIBUTE = /\s*(?:(\/?>)|([\w:@#.-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([\w.-]+)|(?=\{)))?|(?=\{))/y;
const COMMENT = /\{\s*\/\*(?:(?!\{\s*\/\*)[\s\S])*?\*\/\s*\}/y;
const VOID = new Set('area br col embed hr img input link meta source track wbr'.split(' '));

/** The offset after the comment that starts here, if one does. */
export function commentEnd(text: string, start: number): number | undefined {
  const comment = matchFrom(COMMENT, text, start);
  return comment ? start + comment[0].length : undefined;
}

/** The offset after the brace that closes the one at `start`. */
export function expressionEnd(text: string, start: number): number | undefined {
  for (let at = start, depth = 0; at < text.length && depth < MAX_BRACES; at++) {
    if (text[at] === '{') depth++;
    else if (text[at] === '}' && --depth === 0) return at + 1;
  }
  return undefined;
}

/** The text of an expression that is a plain string. */
export function stringIn(expression: string): string | undefined {
  const [, quote, text] = /^\{\s*(["'`])([\s\S]*)\1\s*\}$/.exec(expression) ?? [];
  return quote && !text?.includes(quote) && !text?.includes('${') ? text : undefined;
}

/** The tag of HTML, JSX or Vue that starts here, if one does. */
export function tagAt(text: string, start: number): Tag | undefined {
  const [opening, slash, name = ''] = matchFrom(NAME, text, start) ?? [];
  if (!opening) return undefined;
  const attributes = new Map<string, string>();
  for (let at: number | undefined = start + opening.length; at !== undefined; ) {
    const [whole, end, key, ...values]: (string | undefined)[] = matchFrom(ATTRIBUTE, text, at) ?? [];
    if (whole === undefined) return undefined;
    at += whole.length;
    if (end) return { name, closes: slash === '/', isEmpty: end === '/>', attributes, end: at };
    const from: number = at;
    if (text[at] === '{') at = expressionEnd(text, at);
    if (key) attributes.set(key, values.find(Boolean) ?? stringIn(text.slice(from, at ?? from)) ?? '');
  }
  return undefined;
}

/** A name in capitals only, such as `<PORT>`, is a placeholder in prose. */
export function isComponent({ name }: Tag): boolean {
  return /^[A-Z].*[a-z]/.test(name);
}

/** The tag as plain HTML, with the attributes that bear on what is read. */
export function plainTag({ name, closes, isEmpty, attributes }: Tag): string {
  if (closes) return `</${name}>`;
  const kept = [...attributes].filter(([key]) => /^(?:id|name|href|class|role|colspan|rowspan|hidden)$/i.test(key));
  const opening = `<${name}${kept.map(([key, value]) => ` ${key}="${escaped(value)}"`).join('')}>`;
  return isEmpty && !VOID.has(name) ? `${opening}</${name}>` : opening;
}
