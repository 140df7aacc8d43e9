import { posix } from 'node:path';
import { clip, nearest } from '../../base/words.js';
import { markupOf } from '../../formats/markup/markups.js';
import { citeSentence, placeOf, type Sentence, type Side, unmarked } from '../../prose/sentences.js';
import { anchorsOn, type DeadAnchor, deadAnchors } from '../anchors.js';
import type { Audited } from '../audited.js';
import type { Candidate } from '../finding.js';
import { type Link, linksOf } from '../links.js';
import { outcomeOf, type Rule } from '../rule.js';
import { absenceOf, pathsOf } from '../source/paths.js';

/** Where a site lists the addresses that it redirects, or the pages that it generates. */
const SITE_CONFIG =
  '**/{mkdocs*.y*ml,book.toml,conf.py,vercel.json,netlify.toml,*.config.[jt]s,*.config.m[jt]s,*redirect*,Makefile}';

export const deadLink: Rule = {
  kind: 'dead-link',
  description: 'A link leads to a page, anchor or file of the repository that is not there.',
  compares: 'links',
  async find(audited) {
    const links = await linksOf(audited);
    return outcomeOf(
      [...(await toMissingFiles(links, audited)), ...(await deadAnchors(links, audited)).map(toMissingAnchor)],
      links.length,
    );
  },
};

async function toMissingFiles(links: Link[], audited: Audited): Promise<Candidate[]> {
  const { repository, source } = audited.upstream;
  const paths = await audited.shared(pathsOf);
  const dead = links.flatMap(({ target, ...link }) => ('missing' in target ? [{ ...link, ...target }] : []));
  if (dead.length === 0) return [];
  const removals = await paths.removals(dead.flatMap(({ file }) => file ?? []));
  const configs = await Promise.all(
    (await repository.files(audited.version.commit, SITE_CONFIG)).map((entry) => source.files.open(entry)),
  );
  const code = await audited.code();
  return dead.flatMap(({ href, sentence, missing, file, isAddress }) => {
    if (file && !paths.lacks(file)) return [];
    const removal = file && removals.get(file);
    const namesake = file && paths.namesake(file);
    const stem = missing.replace(/(\/index)?\.\w+$|\/$/, '');
    const isConfigured =
      configs.some(({ text }) => text.includes(stem)) ||
      (!removal && code.filesWith(posix.basename(missing)).length > 0);
    const isInNoFolder = file !== undefined && !removal && !namesake && !paths.has(posix.dirname(file));
    // A generator makes whole folders of pages, such as those of categories or of an API.
    if (isAddress && (isConfigured || (isInNoFolder && !markupOf(missing)))) return [];
    const doubt =
      (isAddress && !markupOf(missing) && 'the site may redirect this address, or generate the page') ||
      (isAddress && isInNoFolder && 'its whole folder may be generated') ||
      undefined;
    const against = audited.citeAbsence(absenceOf(isAddress ? 'page' : 'file', removal, namesake), removal);
    return { ...finding(href, sentence, `but there is no ${file ?? missing}`, against, doubt), commit: removal };
  });
}

function toMissingAnchor({ link: { href, sentence }, page, anchor, doubt }: DeadAnchor): Candidate {
  const meant = nearest(anchor, anchorsOn(page));
  const against = { where: page.path, url: page.url, quote: `no such anchor${meant ? `; there is #${meant}` : ''}` };
  return finding(href, sentence, `but ${page.path} has no such anchor`, against, doubt);
}

function finding(href: string, sentence: Sentence, lack: string, against: Side, doubt: string | undefined): Candidate {
  return {
    subject: href,
    summary: `The docs link to ${clip(href, 160)}, ${lack}.`,
    docs: citeSentence({ ...sentence, text: sentence.paragraph }),
    against,
    doubt,
    identity: [href],
    claim: {
      says: `The link to ${href} works.`,
      docs: [{ ...placeOf(sentence), contains: unmarked(sentence.text) }],
      against: [],
    },
  };
}
