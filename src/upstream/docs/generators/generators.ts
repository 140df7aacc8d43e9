import { markupOf } from '../../../formats/markup/markups.js';
import type { Generator } from '../../../formats/markup/source.js';
import { plainAddress, withoutExtension } from '../paths.js';
import { docusaurus } from './docusaurus.js';
import { hugo } from './hugo.js';
import { configData, type GeneratorRules, stringOf, tableOf } from './rules.js';

const MAVEN_FORMATS = ['markdown', 'xdoc', 'asciidoc', 'apt', 'fml'];

export const GENERATORS: Record<Generator, GeneratorRules> = {
  mkdocs: {
    // Zensical builds the same sources, with the same keys under `[project]`.
    configs: /(mkdocs([.-][\w.-]+)?\.ya?ml|zensical\.toml)$/,
    async read(text, path) {
      const data = await configData(text, path);
      const { docs_dir, exclude_docs, draft_docs } = { ...data, ...tableOf(data.project) };
      const excluded = [exclude_docs, draft_docs].flatMap((lines) => stringOf(lines)?.split('\n') ?? []);
      return { folders: [stringOf(docs_dir) ?? 'docs'], excluded: ['/templates/', ...excluded] };
    },
  },
  docusaurus,
  vitepress: {
    configs: /\.vitepress\/config(\/index)?\.[cm]?[jt]s$/,
    read: (text) => ({
      folders: [literalsAt(/^[^/\n]*\bsrcDir\s*:(.*)/m, text)[0] ?? '.'],
      excluded: ['/public/', ...literalsAt(/\bsrcExclude\s*:\s*\[([^\]]*)/, text).map((glob) => `/${glob}`)],
    }),
  },
  mdbook: {
    configs: /book\.toml$/,
    read: async (text, path) => ({ folders: [stringOf(tableOf((await configData(text, path)).book).src) ?? 'src'] }),
  },
  sphinx: {
    configs: /conf\.py$/,
    read(text) {
      const code = text.replace(/^[ \t]*#.*/gm, '');
      if (!/sphinx|^(project|extensions|(master|root)_doc|html_theme|source_suffix)\b/im.test(code)) return undefined;
      const assigned = (name: string): string[] =>
        literalsAt(new RegExp(`^${name}\\s*=\\s*(\\[[^\\]]*|\\{[^}]*|.*)`, 'm'), code);
      // Sphinx reads any suffix that it is given as reStructuredText, unless an extension claims it.
      const suffixes = assigned('source_suffix').filter((each) => /^\.(?!ipynb$)\w+$/.test(each) && !markupOf(each));
      return {
        folders: ['.', 'source'],
        excluded: ['/_build/', ...assigned('exclude_patterns').map((pattern) => `/${pattern}`)],
        markups: Object.fromEntries(suffixes.map((suffix) => [suffix, 'rst'])),
      };
    },
  },
  antora: {
    configs: /antora\.yml$/,
    read: () => ({ folders: ['.'], excluded: ['/*.*', '/modules/*/*', '!/modules/*/pages/', '_*'] }),
    address: (path) => withoutExtension(path).replace(/^modules\/(?:ROOT\/|([^/]+\/))pages\//, '$1'),
  },
  hugo,
  maven: {
    // A site may inherit its `site.xml`. It has a folder for each format, beside those of its translations.
    configs: new RegExp(String.raw`(?<=(^|/)src/site/)(site\.xml|(${MAVEN_FORMATS.join('|')})/index\.[\w.]+)$`),
    read: () => ({ folders: ['.'], excluded: ['/*', ...MAVEN_FORMATS.map((format) => `!/${format}/`)] }),
    address: (path) => withoutExtension(path).replace(new RegExp(`^(${MAVEN_FORMATS.join('|')})/`), ''),
  },
};

/** The string literals in the piece of JavaScript or Python that the pattern's group takes. */
function literalsAt(pattern: RegExp, code: string): string[] {
  return Array.from(pattern.exec(code)?.[1]?.matchAll(/(['"`])([^'"`\n]*)\1/g) ?? [], ([, , text = '']) => text);
}

/** Where a site may serve a source file, when neither its generator nor the file's front matter is known. */
export function servedPaths(file: string): string[] {
  const addresses = Object.values(GENERATORS).map(({ address = withoutExtension }) => plainAddress(address(file, {})));
  return [...new Set(addresses)].flatMap((address) =>
    address ? [`${address}/`, `${address}.html`, address, `${address}/index.html`] : ['', 'index.html'],
  );
}
