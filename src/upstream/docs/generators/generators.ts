import type { Generator } from '../../../formats/markup/source.js';
import { plainAddress, withoutExtension } from '../paths.js';
import { antora } from './antora.js';
import { docusaurus } from './docusaurus.js';
import { hugo } from './hugo.js';
import { mdbook } from './mdbook.js';
import { mkdocs } from './mkdocs.js';
import type { GeneratorRules } from './rules.js';
import { sphinx } from './sphinx.js';
import { vitepress } from './vitepress.js';

export const GENERATORS: Record<Generator, GeneratorRules> = {
  mkdocs,
  docusaurus,
  vitepress,
  mdbook,
  sphinx,
  antora,
  hugo,
};

/** Where a site may serve a source file, when neither its generator nor the file's front matter is known. */
export function servedPaths(file: string): string[] {
  const addresses = Object.values(GENERATORS).map(({ address = withoutExtension }) => plainAddress(address(file, {})));
  return [...new Set(addresses)].flatMap((address) =>
    address ? [`${address}/`, `${address}.html`, address, `${address}/index.html`] : ['', 'index.html'],
  );
}
