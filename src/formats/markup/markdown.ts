import MarkdownIt, { type Token } from 'markdown-it';
import { LINE_ATTRIBUTE } from './elements.js';
import { withoutFrontMatter } from './front-matter.js';
import { slugOf } from './page.js';

const EXPLICIT_ID = /\s*\{:?\s*#([^\s}]+)[^{}]*\}\s*$/;

const markdown = new MarkdownIt({ html: true });

export async function render(text: string): Promise<string> {
  const tokens = markdown.parse(withoutFrontMatter(text), {});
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
