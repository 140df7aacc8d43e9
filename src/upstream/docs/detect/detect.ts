import { posix } from 'node:path';
import ignore from 'ignore';
import { kindOfPath } from '../../../code/paths.js';
import { type DetectedLayout, type FileTree, markupIn } from '../layout.js';
import { isForeignPage, isHtml, mayBePage, pathsIn, withoutExtension } from '../paths.js';
import { type Configured, configuredLayouts, depthOf } from './configured.js';
import { isTranslated, mainFolder, withoutCopies } from './copies.js';

/** The site in a theme or a template shows what that looks like. */
const SHOWCASE = /(^|\/)(_?templates?|themes?|exampleSite)\//i;
const USUAL_FOLDER =
  /^((web)?site\/(src\/)?(content\/)?docs|(web)?site\/content|docs?\/src\/content\/docs|docs?|documentation|book|guides?|manual|wiki)(?=\/)/i;
const HOUSEKEEPING =
  /^(change|history|news|release|licen[cs]e|copying|notice|authors|contribut|maintainers|code.of.conduct|governance|security|support|todo|roadmap|agents|claude|.*template)/i;
/** A site with so few pages of its own, beside a large folder of docs, has those copied in when it is built. */
const SHELL_PAGES = 3;
const OTHERS_NAMED = 3;

/**
 * Finds the docs of a repository. A generator's config near the top decides. After that come the usual folders and
 * the configs that lie deeper, by their size, and last the README with the pages beside it.
 */
export async function detectLayout(tree: FileTree): Promise<DetectedLayout | undefined> {
  const configured = await configuredLayouts(tree, isOwnSite);
  const isBuilt = (folder: string): boolean => configured.some((each) => `${each.folder}/`.startsWith(`${folder}/`));
  const plain = usualFolders(tree.paths).filter((folder) => !isBuilt(folder));
  const all = [...configured, ...plain.map((folder) => ({ folder }))]
    .map((layout) => withFiles(layout, tree.paths))
    .filter(({ files }) => files.length > 0);
  const rank = ({ project, folder, files }: DetectedLayout): number => {
    const isNearTop = project !== undefined && (depthOf(project) <= 1 || USUAL_FOLDER.test(`${project}/`));
    const isShell =
      files.length <= SHELL_PAGES && all.some((each) => !each.generator && each.files.length >= files.length * 10);
    return (isTranslated(folder) ? 2 : 0) + (isNearTop && !isShell ? 0 : 1);
  };
  const [best, ...rest] = all.sort((a, b) => rank(a) - rank(b) || b.files.length - a.files.length);
  if (!best) return readmeLayout(tree.paths);
  const others = rest.map(({ folder }) => folder).filter((folder) => folder !== best.folder && !isTranslated(folder));
  return { ...best, others: [...new Set(others)].slice(0, OTHERS_NAMED) };
}

/** A site is a sample or someone else's if a folder above it says so, or a word of that folder's name: `test_site`. */
function isOwnSite(project: string): boolean {
  const kinds = [project, project.replace(/[_-]/g, '/')].map((folder) => kindOfPath(`${folder}/`));
  return !SHOWCASE.test(`${project}/`) && !kinds.some((kind) => ['test', 'example', 'vendored'].includes(kind));
}

function usualFolders(paths: string[]): string[] {
  const folders = new Set(paths.flatMap((path) => USUAL_FOLDER.exec(path)?.[0] ?? []));
  return [...folders].map((folder) => {
    // A book's pages start at its table of contents.
    const [book, another] = pathsIn(folder, paths).filter((path) => posix.basename(path) === 'SUMMARY.md');
    return book && !another ? posix.dirname(`${folder}/${book}`) : folder;
  });
}

function withFiles({ excluded = [], ...layout }: Configured, paths: string[]): DetectedLayout {
  const all = pathsIn(layout.folder, paths);
  const sources = all.filter((path) => markupIn(layout, path) || isForeignPage(path));
  // HTML beside source pages is a template or a demo. Beside a mere README, it is the docs.
  const hasSource = layout.generator || sources.some((path) => withoutExtension(path) !== 'README');
  const pages = hasSource ? sources : [...sources, ...all.filter(isHtml)];
  const built = ignore({ ignorecase: false, allowRelativePaths: true }).add(excluded).filter(pages);
  const main = mainFolder(built);
  if (main) {
    const inner = withFiles({ ...layout, folder: posix.join(layout.folder, main) }, paths);
    return { ...inner, leftOut: pages.length - inner.files.length };
  }
  const files = withoutCopies(built);
  return { ...layout, files, leftOut: pages.filter(mayBePage).length - files.filter(mayBePage).length, others: [] };
}

function readmeLayout(paths: string[]): DetectedLayout | undefined {
  const pages = paths.filter((path) => !path.includes('/') && markupIn({}, path) && !HOUSEKEEPING.test(path));
  const files = withoutCopies(pages);
  return files.length > 0 ? { folder: '', files, leftOut: pages.length - files.length, others: [] } : undefined;
}
