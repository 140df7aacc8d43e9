import { ContentParser } from '../../../src/formats/markup/content.js';
import { blockLines } from '../../../src/formats/markup/page.js';

/** What a file holds. `files` are those that it can include, by their paths from the docs folder. */
export function contentOf(path: string, text: string, { files = {}, ...build } = {}) {
  const includable = {
    id: async (name) => (name in files ? name : undefined),
    read: async (name) => Buffer.from(files[name]),
  };
  return new ContentParser({ ignore: [] })
    .prepare({ path, bytes: Buffer.from(text) }, { ...build, files: includable })
    .content();
}

export async function sectionsOf(path: string, text: string, build = {}) {
  const content = await contentOf(path, text, build);
  if (!('sections' in content)) throw new Error(JSON.stringify(content));
  return content.sections;
}

/** A line for each heading, paragraph, row and code block, and for each thing that was not expanded. */
export function outline(sections) {
  return sections.flatMap(({ heading, anchor, blocks, unexpanded = [] }) => [
    ...(heading ? [`${heading} #${anchor ?? ''}`] : []),
    ...blocks.flatMap((block) => (block.kind === 'code' ? `code: ${block.text}` : blockLines(block))),
    ...unexpanded.map((written) => `unexpanded: ${written}`),
  ]);
}

export const read = async (path: string, text: string, build = {}) => outline(await sectionsOf(path, text, build));
