import { readBlocks } from './rst/blocks.js';
import { Document } from './rst/document.js';
import { linesOf } from './rst/lines.js';
import { withoutMetadata } from './rst/lists.js';
import type { Source } from './source.js';

/**
 * Reads reStructuredText as Sphinx builds it. It is parsed here because the parsers on npm need one fixed indentation,
 * throw on valid pages, and take a hundred times as long.
 */
export async function render(text: string, source: Source): Promise<string> {
  const document = new Document(source, readBlocks);
  await document.read(withoutMetadata(linesOf(text)));
  return document.html();
}
