import { unescape as percentDecoded } from 'node:querystring';
import { markupOf } from '../../formats/markup/markups.js';

const ASSET_FOLDER = /(^|\/)(\.[^/]*|node_modules|_static|_templates|_sources|_modules)\//;
/** Pages that a generator makes out of the other pages. */
const GENERATED = /^((print|toc|genindex|py-modindex)\.html|404(\.html|\.md|\/(index\.html)?)|SUMMARY\.md)$/;
const EXTENSIONS = ['html', 'md', 'mdx', 'rst', 'adoc'];

/** A page's path as a user may type it, such as `./guide\a%20b.html#top`, in the form that is used here. */
export function cleanPath(typed: string): string {
  return percentDecoded(typed.trim().replace(/#.*/, ''))
    .replaceAll('\\', '/')
    .replace(/^(\.?\/)+/, '');
}

/**
 * A link's path and anchor, less the text that `:~:` has a browser look for. Undefined for one that leaves the docs, or
 * that a template fills in.
 */
export function splitLink(href: string): { path: string; anchor?: string } | undefined {
  if (/^([a-z][a-z\d+.-]*:|\/\/)|[{}<>$*]/i.test(href.trim())) return undefined;
  const [, path = '', anchor] = /^([^?#]*)[^#]*(?:#(.*?)(?::~:.*)?)?$/s.exec(href.trim()) ?? [];
  return { path: percentDecoded(path), anchor: anchor ? percentDecoded(anchor) : undefined };
}

export function urlOf(path: string, root: URL): URL {
  return new URL(`./${path.replace(/[%#]/g, encodeURIComponent)}`, root);
}

/** The path of `url` below `root`, on whatever host. */
export function pathBelow(url: URL, root: URL): string | undefined {
  const [path, folder] = [percentDecoded(url.pathname), percentDecoded(root.pathname)];
  return `${path}/`.startsWith(folder) ? path.slice(folder.length) : undefined;
}

/** The paths below a folder, relative to it. The folder `''` holds them all. */
export function pathsIn(folder: string, paths: string[]): string[] {
  if (!folder) return paths;
  return paths.filter((path) => path.startsWith(`${folder}/`)).map((path) => path.slice(folder.length + 1));
}

export function isHtml(path: string): boolean {
  return /\.html?$/i.test(path);
}

function hasPageExtension(path: string): boolean {
  return isHtml(path) || markupOf(path) !== undefined;
}

/** Whether a file lies where pages do, and is none that a generator makes out of the others. */
export function mayBePage(path: string): boolean {
  return !ASSET_FOLDER.test(path) && !GENERATED.test(path);
}

/** A page in a markup that is not read. */
export function isForeignPage(path: string): boolean {
  return /\.(org|pod|qmd|rmd|textile|ipynb|apt|fml|(md|apt|xml)\.vm)$/i.test(path) && mayBePage(path);
}

/** On a site a page may have no extension. What follows the dot in `v1.2` is none. */
export function isPageLink(path: string): boolean {
  const isAsset = /\.[a-z][a-z\d]{0,4}$/i.test(path) && !hasPageExtension(path);
  return !isAsset && mayBePage(path);
}

export function withoutExtension(path: string): string {
  return path.replace(/\.[^./]+$/, '');
}

/** What `guide`, `guide/`, `guide.html`, `guide/index.html` and `guide/README.md` have in common. */
export function plainAddress(path: string): string {
  return (hasPageExtension(path) ? withoutExtension(path) : path).replace(/(^|\/)(_?index|README)$|\/+$/, '');
}

/** The files that may hold a page, the likeliest first, so that one watch reads both a site and its source. */
export function filesFor(path: string): string[] {
  const address = plainAddress(path);
  const folder = address && `${address}/`;
  const named = address ? EXTENSIONS.map((extension) => `${address}.${extension}`) : [];
  const indexes = ['index', 'README', '_index'].flatMap((name) => EXTENSIONS.map((end) => `${folder}${name}.${end}`));
  const namesFolder = (hasPageExtension(path) ? withoutExtension(path) : path) !== address;
  return [path, ...(namesFolder ? [...indexes, ...named] : [...named, ...indexes])];
}
