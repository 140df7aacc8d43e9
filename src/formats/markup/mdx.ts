import { renderMarkdown } from './markdown.js';
import type { Source } from './source.js';

/** MDX's own parser throws on much that sites publish, such as `{#id}` in a heading, so markdown-it is taught JSX. */
export function render(text: string, source: Source): Promise<string> {
  return renderMarkdown(text, source, true);
}
