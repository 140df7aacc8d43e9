import MarkdownIt, { type Env, type MarkdownIt as Parser, type StateCore, type Token } from 'markdown-it';
import deflist from 'markdown-it-deflist';
import footnote from 'markdown-it-footnote';
import { ENCLOSING_TAGS, LINE_ATTRIBUTE, withUnclosedAsText } from '../elements.js';
import { MAX_BLOCK_DEPTH } from '../limits.js';
import { anchorHtml } from '../written-html.js';
import { asShown, fenceHtml } from './as-shown.js';
import { attributeLine, inlineAttributes, labelLine, takeHeadingId } from './attributes.js';
import { CONTAINERS, definitionWithoutTerm, restoreHeadings } from './containers.js';
import { type Dialect, dialectOf, refuseDeep, refuseMany } from './dialect.js';
import { HeadingIds } from './heading-ids.js';
import { indentedText, inlineJsx, jsxLine, moduleLines } from './jsx.js';
import { LeanState } from './lean-state.js';

const ENDS_A_BLOCK = { alt: ['paragraph', 'reference', 'blockquote', 'list'] };

const markdown = withAdditions(new MarkdownIt({ html: true, maxNesting: MAX_BLOCK_DEPTH + 3 }));

function withAdditions(parser: Parser): Parser {
  parser.use(deflist).use(footnote).disable('footnote_inline');
  const { block, inline, core, renderer } = parser;
  block.ruler.before('table', 'refuse_deep', refuseDeep);
  block.ruler.before('table', 'indented_text', indentedText);
  block.ruler.before('fence', 'module_lines', moduleLines);
  for (const rule of [...CONTAINERS, attributeLine, labelLine, jsxLine]) {
    block.ruler.before('fence', rule.name, rule, ENDS_A_BLOCK);
  }
  block.ruler.before('lheading', 'definition_without_term', definitionWithoutTerm, { alt: ['paragraph'] });
  inline.ruler.before('text', 'refuse_many', refuseMany);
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
    const html = htmlOfTokens(children, env);
    // A line of tags may open what a later line closes.
    const whole = token.meta?.isTags || !text.includes('<') ? html : withUnclosedAsText(html, ENCLOSING_TAGS);
    token.type = 'html_inline';
    token.content = anchors + whole;
  }
}

function parseInline(text: string, env: Env): Token[] {
  const children: Token[] = [];
  markdown.inline.parse(text, markdown, env, children);
  return children;
}

export function htmlOfMarkdown(text: string, dialect: Dialect): string {
  const env = { dialect };
  return htmlOfTokens(markdown.parse(text, env), env);
}

/** The library adds each piece to one string, which keeps the pieces in memory. Joining a list of strings does not. */
function htmlOfTokens(tokens: Token[], env: Env): string {
  const { renderer, options } = markdown;
  const htmlOf = ({ type }: Token, index: number): string =>
    renderer.rules[type]?.(tokens, index, options, env, renderer) ?? renderer.renderToken(tokens, index, options);
  return tokens.map(htmlOf).join('');
}
