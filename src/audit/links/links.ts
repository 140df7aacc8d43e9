import { posix } from 'node:path';
import { escapeRegExp } from '../../base/text-search.js';
import { clip } from '../../base/words.js';
import { markupOf } from '../../formats/markup/markups.js';
import { type Sentence, unmarked } from '../../prose/sentences.js';
import { isPageLink, splitLink } from '../../upstream/docs/paths.js';
import type { LinkTarget } from '../../upstream/docs/version-docs.js';
import type { Audited } from '../audited.js';
import { type Candidate, candidateAt, outcomeOf, type Rule } from '../finding.js';
import { anchorsOn, deadAnchors } from './anchors.js';
import { missingFiles } from './missing-files.js';

/** A generator fills in what stands in braces, which Markdown escapes, and a root such as `@site/` or `~/`. */
const TEMPLATED = /%7B|^[@~]/i;

/** A link within the repository, and where it leads. */
export interface Link {
  href: string;
  sentence: Sentence;
  target: LinkTarget | { present: string };
  /** It names a `page` of the docs by its source file, a page by its `address` on the site, or some other `file`. */
  form: 'page' | 'address' | 'file';
  /** It is followed on the built site, which may have more than the repository. */
  isOnSite: boolean;
}

export interface DeadLink extends Pick<Candidate, 'against' | 'commit' | 'doubts' | 'mend'> {
  link: Link;
  /** What is not there, as a clause. */
  lack: string;
}

export const deadLink: Rule = {
  kind: 'dead-link',
  description: 'A link leads to a page, anchor or file of the repository that is not there.',
  compares: 'links',
  async find(audited) {
    const links = await linksOf(audited);
    const dead = [...(await missingFiles(links, audited)), ...(await deadAnchors(links, audited))];
    const found = dead.map(({ link: { href, sentence }, lack, ...evidence }) => {
      const [summary, says] = [`The docs link to ${clip(href, 160)}, but ${lack}.`, `The link to ${href} works.`];
      const paragraph = { ...sentence, text: sentence.paragraph };
      return candidateAt(paragraph, { subject: href, summary, says, has: unmarked(sentence.text), ...evidence });
    });
    return outcomeOf(found, links.length);
  },
};

/** The links that can be followed with no request beyond the docs and the repository. */
async function linksOf(audited: Audited): Promise<Link[]> {
  const { upstream, version, readme } = audited;
  const links: Link[] = [];
  // In MyST, a link's target may be the label of a place on any page.
  const labels = new Set(audited.pages.flatMap(anchorsOn).map((each) => each.toLowerCase()));
  // Each sentence carries the links of its whole paragraph.
  for (const sentence of audited.sentences().filter(({ text, paragraph }) => paragraph.startsWith(text))) {
    for (const href of sentence.links.filter((each) => !TEMPLATED.test(each) && !labels.has(each.toLowerCase()))) {
      const isOnSite = sentence.page !== readme?.page;
      const page = await (isOnSite ? upstream.docs.link(version, sentence.page, href) : readme?.link(href));
      const hosted = page ? undefined : await onHost(href, audited);
      const target = page ?? hosted ?? (await besidePage(href, sentence, audited));
      const form = !page || !isOnSite ? 'file' : markupOf(splitLink(href)?.path ?? '') ? 'page' : 'address';
      if (target) links.push({ href, sentence, target, form, isOnSite: isOnSite && !hosted });
    }
  }
  return links;
}

/** A link to a file of a branch on the repository's own site. It is dead if neither the branch nor the version has it. */
async function onHost(href: string, audited: Audited): Promise<Link['target'] | undefined> {
  const { repository } = audited.upstream;
  const site = repository.url('');
  const [, ref = '', rest = ''] =
    (site && new RegExp(`^${escapeRegExp(site)}(?:blob|tree)/([^/]+)/(.+)`, 'i').exec(href)) || [];
  const file = splitLink(rest)?.path.replace(/\/$/, '');
  const tip = file && (await repository.refs()).branches.get(ref);
  if (!file || !tip || ref !== (await repository.branchName())) return undefined;
  if ((await audited.paths()).has(file)) return { present: file };
  return (await repository.tree(tip)).has(file) || (await repository.tree(tip, `${file}/`)).size > 0
    ? { present: file }
    : { missing: file, file };
}

/** A relative link to a file that is no page, such as a script or an example. */
async function besidePage(href: string, { page }: Sentence, audited: Audited): Promise<Link['target'] | undefined> {
  const path = splitLink(href)?.path;
  if (!path || path.startsWith('/') || isPageLink(posix.basename(path)) || !/\.\w+$/.test(path)) return undefined;
  const { docs } = audited.upstream;
  const from = !docs.published && (await docs.file(audited.version, page.path));
  if (!from) return undefined;
  const file = posix.join(posix.dirname(from), path);
  // A generator may serve the file from another folder than it lies in.
  const isElsewhere = !(await audited.paths()).lacks(path.replace(/^(\.\.?\/)+/, ''));
  return isElsewhere ? { present: file } : file.startsWith('../') ? undefined : { missing: file, file };
}
