import { posix } from 'node:path';
import { withoutExtension } from '../paths.js';
import { type GeneratorRules, stringOf } from './rules.js';

/** `02-setup` loses its number, which only orders it. A date or a version, such as `1.2-notes`, keeps it. */
const NUMBER_PREFIX = /^\d+(?![-_.]\d)\s*[-_.]+\s*(?=[^-_.\s])/;

export const docusaurus: GeneratorRules = {
  configs: /(docusaurus\.config\.[cm]?[jt]s|siteConfig\.js)$/,
  read(text, path) {
    if (path.endsWith('siteConfig.js')) return { folders: ['../docs'] };
    const code = text.replace(/^[ \t]*\/\/.*/gm, '');
    const named = [...code.matchAll(/\bdocs['"]?\s*:\s*\{|content-docs['"]\)?\s*,[^{[\]]*\{/g)].flatMap((options) => {
      const own = ownKeys(code.slice(options.index + options[0].length));
      // A plugin with an id of its own serves a second set of pages beside the docs.
      const folder = /\bpath['"]?\s*:\s*['"`]([^'"`]+)/.exec(own)?.[1] ?? 'docs';
      return { folder, isSecond: /\bid['"]?\s*:\s*['"`](?!default)/.test(own) };
    });
    const folders = (second: boolean): string[] =>
      named.filter(({ isSecond }) => isSecond === second).map(({ folder }) => folder);
    return { folders: [...folders(false), 'docs', ...folders(true), '../docs'], excluded: ['_*', '__tests__'] };
  },
  hasSlugs: true,
  address(path, matter) {
    const written = withoutExtension(path).split('/');
    const parts = written.map((part) =>
      matter.parse_number_prefixes === false ? part : part.replace(NUMBER_PREFIX, ''),
    );
    const folder = parts.slice(0, -1).join('/');
    const slug = stringOf(matter.slug);
    if (slug) return posix.resolve('/', folder, slug);
    const isIndex = ['index', 'readme', written.at(-2)?.toLowerCase()].includes(written.at(-1)?.toLowerCase());
    return isIndex ? folder : posix.join(folder, stringOf(matter.id) ?? parts.at(-1) ?? '');
  },
};

/** The text of an object literal up to its closing brace, without the objects within it. */
function ownKeys(code: string): string {
  let depth = 0;
  let own = '';
  for (const [piece] of code.matchAll(/[{}]|[^{}]+/g)) {
    if (piece === '{') depth++;
    else if (piece === '}' && depth-- === 0) break;
    else if (depth === 0) own += piece;
  }
  return own;
}
