import { posix } from 'node:path';
import { once } from '../../base/once.js';
import type { Audited } from '../audited.js';
import { absenceOf, pathsOf } from '../source/paths.js';
import { doManyFail } from '../trust.js';
import type { DeadLink, Link } from './links.js';

/** Where a site lists the addresses that it redirects, or the pages that it generates. */
const SITE_CONFIG =
  '**/{mkdocs*.y*ml,book.toml,conf.py,vercel.json,netlify.toml,*.config.[jt]s,*.config.m[jt]s,*redirect*,Makefile}';
/** A site's own scripts may write files of any kind into it. */
const SITE_SCRIPTS = '{doc,docs,site,website}/**/*.{py,sh}';

/** The links to a page or file that is not there. */
export async function missingFiles(links: Link[], audited: Audited): Promise<DeadLink[]> {
  const { repository, source } = audited.upstream;
  const paths = await audited.shared(pathsOf);
  const dead = links
    .flatMap((link) => ('missing' in link.target ? [{ link, ...link.target }] : []))
    .filter(({ file }) => !file || paths.lacks(file));
  if (dead.length === 0) return [];
  const removals = await paths.removals(dead.flatMap(({ file }) => file ?? []));
  const open = async (glob: string): Promise<{ text: string }[]> =>
    Promise.all((await repository.files(audited.version.commit, glob)).map((entry) => source.files.open(entry)));
  const [configs, scripts] = await Promise.all([open(SITE_CONFIG), open(SITE_SCRIPTS)]);
  const code = await audited.code();
  const isMisread = once((form: Link['form']): boolean => {
    const distinct = (list: Link[]): number =>
      new Set(list.flatMap((each) => (each.form === form ? each.href.split('#', 1) : []))).size;
    const unexplained = dead.filter(({ file = '' }) => !removals.has(file));
    return doManyFail(distinct(unexplained.map(({ link }) => link)), distinct(links));
  });

  return Promise.all(
    dead.map(async ({ link, missing, file }): Promise<DeadLink> => {
      const { form } = link;
      const commit = file && removals.get(file);
      const namesake = file && paths.namesake(file);
      const stem = missing.replace(/(\/index)?\.\w+$|\/$/, '');
      const name = posix.basename(missing);
      const isBuilt =
        !commit && ([...configs, ...scripts].some(({ text }) => text.includes(name)) || code.hasLiteral(name));
      const isConfigured =
        link.isOnSite && (isBuilt || (form !== 'file' && configs.some(({ text }) => text.includes(stem))));
      // A generator makes whole folders of pages, such as those of categories or of an API.
      const isInNoFolder =
        form !== 'file' && configs.length > 0 && file && !namesake && !paths.has(posix.dirname(file));
      const mayBeGenerated = !commit && isInNoFolder;
      const isUnproven = (!commit && form !== 'file' && isMisread(form)) || (form === 'address' && mayBeGenerated);
      return {
        link,
        lack: `there is no ${file ?? missing}`,
        against: audited.citeAbsence(absenceOf(form === 'file' ? 'file' : 'page', commit, namesake), commit),
        commit,
        doubt:
          form === 'address'
            ? 'the site may redirect this address, or generate the page'
            : mayBeGenerated
              ? 'its whole folder may be generated'
              : undefined,
        isWithheld: isConfigured || Boolean(isUnproven) || (await isBorrowed(link, audited)),
      };
    }),
  );
}

/** A link that a page takes from another file, by an include or a symbolic link, was written for that file's folder. */
async function isBorrowed({ href, sentence }: Link, audited: Audited): Promise<boolean> {
  const source = await audited.sourceOf(sentence.page);
  return source !== undefined && !source.text.includes(href.replace(/[%#].*/, ''));
}
