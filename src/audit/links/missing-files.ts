import { posix } from 'node:path';
import { once } from '../../base/once.js';
import type { Audited } from '../audited.js';
import { doManyFail, doubtsAmong } from '../doubts.js';
import type { Mend } from '../finding.js';
import type { Absence } from '../source/paths.js';
import type { DeadLink, Link } from './links.js';

/** Where a site lists the addresses that it redirects, or the pages that it generates. */
const SITE_CONFIG =
  '**/{mkdocs*.y*ml,book.toml,conf.py,vercel.json,netlify.toml,*.config.[jt]s,*.config.m[jt]s,*redirect*,Makefile}';
/** A site's own scripts may write files of any kind into it. */
const SITE_SCRIPTS = '{doc,docs,site,website}/**/*.{py,sh}';

/** The links to a page or file that is not there. */
export async function missingFiles(links: Link[], audited: Audited): Promise<DeadLink[]> {
  const paths = await audited.paths();
  const dead: (Absence & { link: Link; missing: string; file?: string })[] = [];
  for (const link of links) {
    if (!('missing' in link.target)) continue;
    const { missing, file } = link.target;
    const what = link.form === 'file' ? 'file' : 'page';
    if (!file) dead.push({ link, missing, against: audited.citeAbsence(`no such ${what}`) });
    // A link from the top may be to another part of the site than the docs.
    else if (paths.lacks(file) && (!link.href.startsWith('/') || paths.lacks(missing)))
      dead.push({ link, missing, file, ...(await paths.absenceOf(file, what)) });
  }
  if (dead.length === 0) return [];
  const [configs, scripts] = await Promise.all([audited.textsOf(SITE_CONFIG), audited.textsOf(SITE_SCRIPTS)]);
  const code = await audited.code();
  const isMisread = once((form: Link['form']): boolean => {
    const distinct = (list: Link[]): number =>
      new Set(list.flatMap((each) => (each.form === form ? each.href.split('#', 1) : []))).size;
    return doManyFail(distinct(dead.flatMap(({ link, commit }) => (commit ? [] : link))), distinct(links));
  });

  return Promise.all(
    dead.map(async ({ link, missing, file, commit, namesake, meant, against }): Promise<DeadLink> => {
      const { form } = link;
      const stem = missing.replace(/(\/index)?\.\w+$|\/$/, '');
      const name = posix.basename(missing);
      const isBuilt =
        !commit && ([...configs, ...scripts].some(({ text }) => text.includes(name)) || code.hasLiteral(name));
      const isConfigured =
        link.isOnSite && (isBuilt || (form !== 'file' && configs.some(({ text }) => text.includes(stem))));
      // A generator makes whole folders of pages, such as those of categories or of an API.
      const mayBeGenerated =
        !commit && form !== 'file' && configs.length > 0 && file && !namesake && !paths.has(posix.dirname(file));
      return {
        link,
        lack: `there is no ${file ?? missing}`,
        against,
        commit,
        doubts: doubtsAmong(
          form === 'address' && 'redirected',
          Boolean(mayBeGenerated) && 'generated-folder',
          (isConfigured || (!commit && form !== 'file' && isMisread(form))) && 'made-by-site',
          (await isBorrowed(link, audited)) && 'included-link',
        ),
        mend: file && meant ? await relinked(link, file, meant, audited) : undefined,
      };
    }),
  );
}

/** The link in the same form, to the file's new place. */
async function relinked(
  { href, sentence, isOnSite }: Link,
  file: string,
  moved: string,
  audited: Audited,
): Promise<Mend | undefined> {
  const [path = ''] = href.split(/[#?]/);
  const from = (await audited.sourceOf(sentence.page))?.path;
  if (!from || posix.basename(path) !== posix.basename(moved)) return undefined;
  const docs = from.slice(0, -sentence.page.path.length);
  // A site has only what lies within its docs.
  if (isOnSite && file.startsWith(docs) && !moved.startsWith(docs)) return undefined;
  const relative = posix.relative(`/${posix.dirname(from)}`, `/${moved}`);
  const fromTop = path.endsWith(file) ? path.slice(0, -file.length) + moved : `/${moved.slice(docs.length)}`;
  return { from: href, to: (/^(\/|https?:)/.test(path) ? fromTop : relative) + href.slice(path.length) };
}

/** A link that a page takes from another file, by an include or a symbolic link, was written for that file's folder. */
async function isBorrowed({ href, sentence }: Link, audited: Audited): Promise<boolean> {
  const source = await audited.sourceOf(sentence.page);
  return source !== undefined && !source.text.includes(href.replace(/[%#].*/, ''));
}
