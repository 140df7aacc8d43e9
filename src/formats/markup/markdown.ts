import MarkdownIt, { type Token } from 'markdown-it';
import { LINE_ATTRIBUTE, treeOf } from './elements.js';
import { type Section, slugOf } from './page.js';
import { sectionsOf } from './sections.js';

const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\n(?:[\w"'#[][\s\S]*?\n)??\1[ \t]*(?=\n|$)/;
const EXPLICIT_ID = /\s*\{:?\s*#([^\s}]+)[^{}]*\}\s*$/;

const markdown = new MarkdownIt({ html: true });

/** Markdown is read by way of HTML, so that both give one model and HTML within Markdown counts as it does on a site. */
export function parseMarkdown(text: string): Section[] {
  return sectionsOf([treeOf(markdownAsHtml(text))]);
}

export function markdownAsHtml(text: string): string {
  // The line breaks of front matter stay, so that lines keep their numbers.
  const tokens = markdown.parse(
    text.replace(/\r\n?/g, '\n').replace(FRONT_MATTER, (matter) => matter.replace(/[^\n]/g, '')),
    {},
  );
  const taken = new Map<string, number>();
  for (const [index, token] of tokens.entries()) {
    if (token.map) token.attrSet(LINE_ATTRIBUTE, String(token.map[0] + 1));
    if (token.type === 'heading_open') token.attrSet('id', anchorFor(tokens[index + 1]?.children ?? [], taken));
  }
  return markdown.renderer.render(tokens, markdown.options, {});
}

/** Takes an explicit `{#id}` out of the heading, or else makes the anchor from its words. */
function anchorFor(heading: Token[], taken: Map<string, number>): string {
  const last = heading.at(-1);
  const explicit = last?.type === 'text' ? EXPLICIT_ID.exec(last.content) : null;
  if (last && explicit?.[1]) {
    last.content = last.content.slice(0, explicit.index);
    return explicit[1];
  }
  const words = heading.filter(({ type }) => type === 'text' || type === 'code_inline');
  const slug = slugOf(words.map(({ content }) => content).join(''));
  const repeats = taken.get(slug) ?? 0;
  taken.set(slug, repeats + 1);
  return repeats > 0 ? `${slug}-${repeats}` : slug;
}
