import { isTable } from '../data/entries.js';
import { documentsIn } from '../data/formats.js';

const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\r?\n((?:[\w"'#[][\s\S]*?\n)??)\1[ \t]*(?=\r?\n|$)/;

/** The line breaks of front matter stay, so that lines keep their numbers. */
export function withoutFrontMatter(text: string): string {
  return text.replace(FRONT_MATTER, (matter) => matter.replace(/[^\n]/g, ''));
}

/** The YAML or TOML at the top of a page. It is empty where there is none, or where it is not valid. */
export async function frontMatterOf(text: string): Promise<Record<string, unknown>> {
  const [, fence, body] = FRONT_MATTER.exec(text) ?? [];
  if (!body) return {};
  const [document] = await documentsIn(fence === '+++' ? 'front.toml' : 'front.yaml', body);
  return isTable(document?.data) ? { ...document.data } : {};
}
