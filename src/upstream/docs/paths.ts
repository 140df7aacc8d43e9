import { unescape as percentDecoded } from 'node:querystring';

const PAGE_EXTENSION = /\.(html?|mdx?|markdown)$/i;
const ASSET_FOLDER = /(^|\/)(\.[^/]*|node_modules|_static|_templates|_sources|_modules)\//;
/** Pages that a generator makes out of the other pages. */
const GENERATED = /^((print|toc|genindex|py-modindex)\.html|404(\.html|\.md|\/(index\.html)?)|SUMMARY\.md)$/;

/** A page's path as a user may type it, such as `./guide\a%20b.html#top`, in the form that is used here. */
export function cleanPath(typed: string): string {
  return percentDecoded(typed.trim().replace(/#.*/, ''))
    .replaceAll('\\', '/')
    .replace(/^(\.?\/)+/, '');
}

export function urlOf(path: string, root: URL): URL {
  return new URL(`./${path.replace(/[%#]/g, encodeURIComponent)}`, root);
}

/** The path of `url` below `root`, on whatever host. */
export function pathBelow(url: URL, root: URL): string | undefined {
  const [path, folder] = [percentDecoded(url.pathname), percentDecoded(root.pathname)];
  return `${path}/`.startsWith(folder) ? path.slice(folder.length) : undefined;
}

export function isPageFile(path: string): boolean {
  return PAGE_EXTENSION.test(path) && isPageLink(path);
}

/** A page in a markup that is not read. */
export function isForeignPage(path: string): boolean {
  return /\.(rst|adoc|asciidoc|org|pod|qmd|rmd|textile|ipynb)$/i.test(path) && !ASSET_FOLDER.test(path);
}

/** On a site a page may have no extension. What follows the dot in `v1.2` is none. */
export function isPageLink(path: string): boolean {
  const isAsset = /\.[a-z][a-z\d]{0,4}$/i.test(path) && !PAGE_EXTENSION.test(path);
  return !isAsset && !ASSET_FOLDER.test(path) && !GENERATED.test(path);
}

/** The files that may hold a page, the likeliest first, so that one watch reads both a site and its Markdown. */
export function filesFor(path: string): string[] {
  const stem = path.replace(PAGE_EXTENSION, '');
  const index = /^(.*\/)?(?:index|README)?$/.exec(stem);
  const folder = index ? (index[1] ?? '') : `${stem}/`;
  const named = folder ? ['html', 'md', 'mdx'].map((extension) => `${folder.slice(0, -1)}.${extension}`) : [];
  const indexes = ['index.html', 'index.md', 'README.md', 'index.mdx'].map((name) => folder + name);
  if (stem === path) return [path, ...(index ? [...indexes, ...named] : [...named, ...indexes])];
  return [path, ...(index ? indexes : named)];
}

/** Whether `url` names the version as a whole folder or host label, as against `v1.0.1` within `v1.0.10`. */
export function namesVersion(url: URL, template: string, version: string): boolean {
  const part = /[^/]*\{version\}[^/]*/.exec(template)?.[0].replaceAll('{version}', version) ?? version;
  if (/^\w+:\/\/[^/]*\{version\}/.test(template) && url.host.startsWith(`${version.toLowerCase()}.`)) return true;
  return percentDecoded(`/${url.host}${url.pathname}/`).includes(`/${part}/`);
}
