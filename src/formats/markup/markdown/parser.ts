import MarkdownIt, { type Env, type MarkdownIt as Parser, type StateCore, type Token } from 'markdown-it';
import deflist from 'markdown-it-deflist';
import footnote from 'markdown-it-footnote';
import { LINE_ATTRIBUTE } from '../elements.js';
import { MAX_NESTING } from '../limits.js';
import { ENCLOSING_TAGS, withUnclosedAsText } from '../unclosed.js';
import { anchorHtml } from '../written-html.js';
import { attributeLine, inlineAttributes, takeHeadingId } from './attributes.js';
import { alertLine, fencedContainer, indentedContainer, unseenLine } from './containers.js';
import { definitionWithoutTerm, restoreHeadings } from './definitions.js';
import { type Dialect, dialectOf, refuseDeep } from './dialect.js';
import { fenceHtml } from './fences.js';
import { HeadingIds } from './heading-ids.js';
import { indentedText, inlineJsx, jsxLine, moduleLines } from './jsx.js';
import { asShown } from './typography.js';

const ENDS_A_BLOCK = { alt: ['paragraph', 'reference', 'blockquote', 'list'] };

/** These are the same wherever they stand, and are most of the tokens of a large table. */
const ALIKE = /^(?:t[dh]_open|(?:t[dhr]|table|thead|tbody|heading|list_item)_close)$/;

class LeanState extends MarkdownIt.StateBlock {
  readonly #shared = new Map<string, Token>();

  override push(type: string, tag: string, nesting: -1 | 0 | 1): Token {
    const token = super.push(type, tag, nesting);
    if (!ALIKE.test(type)) return token;
    const shared = this.#shared.get(type + tag) ?? token;
    this.#shared.set(type + tag, shared);
    this.tokens[this.tokens.length - 1] = shared;
    return token;
  }
}

const markdown = withAdditions(new MarkdownIt({ html: true, maxNesting: MAX_NESTING.blocks + 3 }));

function withAdditions(parser: Parser): Parser {
  parser.use(deflist).use(footnote).disable('footnote_inline');
  const { block, inline, core, renderer } = parser;
  block.ruler.before('table', 'refuse_deep', refuseDeep);
  block.ruler.before('table', 'indented_text', indentedText);
  block.ruler.before('fence', 'module_lines', moduleLines);
  for (const rule of [indentedContainer, fencedContainer, alertLine, unseenLine, attributeLine, jsxLine]) {
    block.ruler.before('fence', rule.name, rule, ENDS_A_BLOCK);
  }
  block.ruler.before('deflist', 'definition_without_term', definitionWithoutTerm, { alt: ['paragraph'] });
  inline.ruler.before('autolink', 'attributes', inlineAttributes);
  inline.ruler.before('html_inline', 'jsx', inlineJsx);
  block.State = LeanState;
  core.ruler.after('block', 'restore_headings', restoreHeadings);
  core.ruler.at('inline', renderRunningText);
  renderer.rules.fence = fenceHtml;
  renderer.rules.text_special = (tokens, index) => parser.utils.escapeHtml(tokens[index]?.content ?? '');
  return parser;
}

/** Renders each run of text as soon as it is parsed, since the tokens of a whole large page would fill the memory. */
function renderRunningText({ tokens, env }: StateCore): void {
  const dialect = dialectOf(env);
  const ids = new HeadingIds(dialect.source.generator);
  for (const [index, token] of tokens.entries()) {
    if (token.map && token.type !== 'fence') {
      dialect.line = dialect.lineAt(token.map[0]);
      if (token.nesting === 1) token.attrs = [[LINE_ATTRIBUTE, dialect.line]];
      token.map = null;
    }
    // HTML runs on to the next blank line, and so past the end of a container.
    if (token.type === 'html_block') token.content = token.content.replace(/^:{3,}$/gm, '');
    if (token.type !== 'inline') continue;
    const isHeading = tokens[index - 1]?.type === 'heading_open';
    const { text, id } = isHeading ? takeHeadingId(token.content) : { text: token.content, id: undefined };
    const children = parseInline(
      tokens[index - 2]?.type === 'list_item_open' ? text.replace(/^\[[ xX]\] /, '') : text,
      env,
    );
    const anchors = isHeading ? ids.next(children, id).map(anchorHtml).join('') : '';
    for (const child of children) asShown(child, dialect);
    const html = markdown.renderer.renderInline(children, markdown.options, env);
    // A line of tags may open what a later line closes.
    const whole = token.meta?.isTags || !text.includes('<') ? html : withUnclosedAsText(html, ENCLOSING_TAGS);
    Object.assign(token, { type: 'html_inline', content: anchors + whole, children: null });
  }
}

function parseInline(text: string, env: Env): Token[] {
  const children: Token[] = [];
  markdown.inline.parse(text, markdown, env, children);
  return children;
}

export function htmlOfMarkdown(text: string, dialect: Dialect): string {
  return markdown.render(text, { dialect });
}
