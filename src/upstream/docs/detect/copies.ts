import { append } from '../../../base/lists.js';
import { compareTags } from '../../git/tag-name.js';

/** The languages that docs are commonly translated into. A code alone proves nothing: `id` and `it` are words too. */
const LANGUAGE =
  '(?:ar|az|bg|bn|ca|cn|cs|da|de|el|es|fa|fi|fr|he|hi|hu|id|it|ja|jp|ko|kr|nb|nl|no|pl|pt|ro|ru|sk|sr|sv|ta|th|tl|tr|tw|uk|ur|vi|zh)';
const REGION = '[-_](?:[a-z]{2}|han[st])';
const TRANSLATED = new RegExp(`^${LANGUAGE}(?:${REGION})?$`, 'i');
const CERTAINLY_TRANSLATED = new RegExp(`^(?:zh|ja|ko|ru|fr|${LANGUAGE}${REGION})$`, 'i');
/** With a region or a script as language tags spell them, any code is a language. */
const LANGUAGE_TAG = /^(?!en)[a-z]{2,3}[-_](?:[A-Z]{2}|419|Latn|Cyrl|Arab)$/;
const TRANSLATED_FILE = new RegExp(`[._-]${LANGUAGE}(?:${REGION})?(?=\\.\\w+$)`, 'i');
const ENGLISH = /^en(?:[-_][a-z]{2})?$/i;
const VERSION = /^(?:v|version[-_]?|release[-_]?)?\d+(?:\.(?:\d+|x))+$|^(?:v|version[-_]?)\d+$/i;
const CURRENT = ['current', 'next', 'main', 'master', 'dev', 'latest', 'stable'];
const NO_DOCS =
  /^(?:blogs?|posts|versioned_docs|(?:i18n|l10n|locales?|translations?|versions)\/[^/]+)\/|(?:^|\/)_(?:posts|drafts)\//i;

export function isTranslated(path: string): boolean {
  return path.split('/').some((name) => TRANSLATED.test(name) || LANGUAGE_TAG.test(name));
}

/**
 * The subfolder that holds the docs, where the folder has little but one subfolder for each language or version.
 * It is the English one, or the current one.
 */
export function mainFolder(pages: string[]): string | undefined {
  const folders = byFolder(pages);
  const names = [...folders.keys()];
  const versions = names.filter((name) => VERSION.test(name)).sort((a, b) => compareTags(a, b) ?? 0);
  const current = CURRENT.find((name) => versions.length > 0 && folders.has(name)) ?? versions.at(-1);
  const main = names.find((name) => ENGLISH.test(name)) ?? current;
  const rest = pages.filter((path) => !isCopyFolder(path.split('/')[0] ?? '') && !path.startsWith(`${main}/`));
  return main && rest.every((path) => !path.includes('/')) && rest.length <= 1 ? main : undefined;
}

/** The pages that are no translation, blog post or frozen copy of an older version. */
export function withoutCopies(pages: string[]): string[] {
  const all = new Set(pages);
  const originals = ['', 'en/', ...CURRENT.map((name) => `${name}/`)];
  const mirrors = (paths: string[]): boolean =>
    paths.filter((path) => originals.some((folder) => all.has(folder + path))).length * 2 >= paths.length;
  const copies = new Set(
    [...byFolder(pages)]
      .filter(
        ([name, paths]) =>
          CERTAINLY_TRANSLATED.test(name) || LANGUAGE_TAG.test(name) || (isCopyFolder(name) && mirrors(paths)),
      )
      .map(([name]) => name),
  );
  const translatesAnother = (path: string): boolean =>
    TRANSLATED_FILE.test(path) && ['', '.en'].some((english) => all.has(path.replace(TRANSLATED_FILE, english)));
  const frozen = frozenIn(pages);
  return pages.filter(
    (path) =>
      !copies.has(path.split('/')[0] ?? '') && !frozen.has(path) && !NO_DOCS.test(path) && !translatesAnother(path),
  );
}

/** The pages of older versions, wherever several such folders lie beside the current one. */
function frozenIn(pages: string[]): Set<string> {
  const folders = byFolder(pages);
  const areVersions =
    CURRENT.some((name) => folders.has(name)) && [...folders.keys()].filter((name) => VERSION.test(name)).length > 1;
  return new Set(
    [...folders].flatMap(([name, paths]) =>
      [...(areVersions && VERSION.test(name) ? paths : frozenIn(paths))].map((path) => `${name}/${path}`),
    ),
  );
}

function isCopyFolder(name: string): boolean {
  return isTranslated(name) || VERSION.test(name);
}

/** The paths within each subfolder. */
function byFolder(paths: string[]): Map<string, string[]> {
  const folders = new Map<string, string[]>();
  for (const path of paths) {
    const slash = path.indexOf('/');
    if (slash > 0) append(folders, path.slice(0, slash), path.slice(slash + 1));
  }
  return folders;
}
