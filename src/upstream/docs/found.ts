import { count } from '../../base/words.js';
import type { Generator } from '../../formats/markup/source.js';

/** The docs that were detected at a version. */
export interface FoundDocs {
  version: string;
  /** In the repository. It is empty for pages at its top, such as a lone README. */
  folder: string;
  generator?: Generator;
  /** The generator's config file. */
  config?: string;
  pages: number;
  /** How many more pages the folder has that are translations, posts, frozen copies or fragments. */
  leftOut: number;
  /** Other folders that hold docs, and were not read. */
  others: string[];
}

const NAMES: Record<Generator, string> = {
  antora: 'Antora',
  docusaurus: 'Docusaurus',
  hugo: 'Hugo',
  maven: 'Maven',
  mdbook: 'mdBook',
  mkdocs: 'MkDocs',
  sphinx: 'Sphinx',
  vitepress: 'VitePress',
};

export function foundSentence({ version, folder, generator, config, pages, leftOut, others }: FoundDocs): string {
  const place = folder ? `in ${folder}/` : 'at the top of the repository';
  const built = generator ? `, built by ${NAMES[generator]} (${config})` : '';
  return [
    `Docs at ${version}: ${count(pages, 'page')} ${place}${built}.`,
    leftOut > 0 && `Left out as translations, posts, old copies or fragments: ${count(leftOut, 'file')}.`,
    others.length > 0 && `Not read: ${others.map((other) => `${other}/`).join(', ')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
