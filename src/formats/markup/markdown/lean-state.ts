import MarkdownIt, { type Token } from 'markdown-it';
import { LINE_ATTRIBUTE } from '../elements.js';
import { assertFits } from '../limits.js';

/** These are the same wherever they stand, and are most of the tokens of a large table. */
const ALIKE = /^(?:t[dh]_open|(?:t[dhr]|table|thead|tbody|heading|list_item)_close)$/;

/** Keeps only what is rendered, in a third of the memory of the library's token, whose methods no block rule calls. */
class LeanToken {
  hidden = false;
  content = '';
  info = '';
  meta: Token['meta'] = null;
  #start = -1;
  #line?: string | number;

  constructor(
    public type: string,
    public tag: string,
    readonly nesting: Token['nesting'],
    readonly level: number,
  ) {}

  get block(): boolean {
    return true;
  }

  get map(): Token['map'] {
    return this.#start < 0 ? null : [this.#start, this.#start];
  }

  set map(lines: Token['map']) {
    this.#start = lines?.[0] ?? -1;
  }

  get attrs(): Token['attrs'] {
    return this.#line === undefined ? null : [[LINE_ATTRIBUTE, this.#line]];
  }

  set attrs(attributes: Token['attrs']) {
    this.#line = attributes?.find(([name]) => name === LINE_ATTRIBUTE)?.[1];
  }

  set children(_unused: Token['children']) {}
  set markup(_unused: string) {}
}

/** All the blocks of a page are parsed before any is rendered, so their tokens decide how much memory it takes. */
export class LeanState extends MarkdownIt.StateBlock {
  readonly #shared = new Map<string, Token>();
  #elements = 0;

  override push(type: string, tag: string, nesting: Token['nesting']): Token {
    if (nesting === 1) assertFits('elements', ++this.#elements);
    if (nesting === -1) this.level--;
    const token = this.#shared.get(type + tag) ?? (new LeanToken(type, tag, nesting, this.level) as unknown as Token);
    if (nesting === 1) this.level++;
    if (ALIKE.test(type)) this.#shared.set(type + tag, token);
    this.tokens.push(token);
    return token;
  }
}
