import { distinctValues, shownValues, withUnit } from '../../base/compare-values.js';
import { orUnreadable, Unreadable, VersionGone } from '../../base/errors.js';
import { withoutCredentials } from '../../base/secrets.js';
import { unitOfName } from '../../base/units.js';
import { plainValue } from '../../base/value.js';
import { clip } from '../../base/words.js';
import { type Page, rowText, type Section, sectionUrl } from '../../formats/markup/page.js';
import { findCell, findRows, findSections } from '../../upstream/docs/lookup.js';
import { type EvidenceOf, readsValue } from '../../watch/evidence.js';
import { type Passage, type PassageHit, passagesOf, search } from './page-passages.js';
import type { CitedSection, EvidenceReader, RawReading, ReadContext } from './reader.js';

export type PageEvidence = EvidenceOf<'page'>;

export const pageReader: EvidenceReader<PageEvidence> = {
  basis: 'docs',
  label,
  commit: ({ upstream, version }) => upstream.docs.commit(version),

  async blobs({ page }, { upstream, version }) {
    const blobs = await orUnreadable(upstream.docs.blobs(version, page));
    return blobs instanceof Unreadable ? [] : blobs;
  },

  setup(_evidence, { subject: { docs } }) {
    return docs && { from: withoutCredentials(docs.from), content: docs.content, ignore: docs.ignore };
  },

  read: (typed, context) => withOrigin(readPage(withSection(typed), context), context),
};

async function readPage(
  evidence: PageEvidence,
  { upstream: { docs }, version, stored }: ReadContext,
): Promise<RawReading> {
  const page = await docs.page(version, evidence.page);
  if (!page) return { found: false, reason: `there is no page ${evidence.page}` };
  const sections = evidence.section ? findSections(page, evidence.section) : page.sections;
  const seen: RawReading =
    evidence.section && sections.length === 0
      ? { found: false, reason: `${evidence.page} has no section ${evidence.section}`, url: page.url }
      : readSections(evidence, page, sections, version.name);
  // Some sites answer every address with the same page. Unless this one has the cited text, that has to be ruled out.
  if (!seen.found || !seen.section) await docs.realPage(version, evidence.page);
  // A part that only the docs generator can fill in may hold the very thing that is looked for.
  const [gap] = (sections.length > 0 ? sections : page.sections).flatMap(({ unexpanded = [] }) => unexpanded);
  if (seen.found || gap === undefined) return seen;
  const cause = `${seen.reason}, as far as its source shows: ${gap} could not be expanded`;
  // This counts as an outage only where it hides evidence that used to be found.
  throw new Unreadable('docs', cause, { version: version.name, ...(!stored?.found && { skipped: true }) });
}

/** A page that was copied from the address bar has its section after a `#`. */
export function withSection(evidence: PageEvidence): PageEvidence {
  const [page = '', anchor] = evidence.page.split('#');
  return { ...evidence, page, section: evidence.section?.replace(/^#+\s*/, '') ?? (anchor || undefined) };
}

function place({ page, section, row }: PageEvidence): string {
  return `${page}${section ? `#${section}` : ''}${row ? `, row ${row}` : ''}`;
}

/** The name of the text that the evidence cites. */
export function citedName(typed: PageEvidence): string {
  const evidence = withSection(typed);
  return evidence.section || evidence.row ? place(evidence) : label(evidence);
}

function label(typed: PageEvidence): string {
  const { column, contains, match } = typed;
  const read = [column, contains && `"${clip(contains, 60)}"`, match && `/${clip(match, 60)}/`].filter(Boolean);
  return [place(withSection(typed)), ...read].join(': ');
}

function readSections(evidence: PageEvidence, page: Page, sections: Section[], version: string): RawReading {
  const { row, column, contains, match } = evidence;
  const rows = row ? findRows(sections, row) : undefined;
  const passages =
    rows?.flatMap((found): Passage[] => {
      const quote = rowText(found.row);
      const text = column ? findCell(found, column) : quote;
      return text ? [{ section: found.section, text, quote }] : [];
    }) ?? passagesOf(sections);
  const searches = contains !== undefined || match !== undefined;
  const valued = readsValue(evidence);
  const hits: PassageHit[] = searches
    ? search(passages, evidence).filter(({ value }) => !valued || value !== undefined)
    : passages.map((each) => ({
        section: each.section,
        passages: [each],
        quote: clip(each.quote ?? each.text),
        value: each.text,
      }));

  const [first] = hits;
  const holder = first?.section ?? rows?.[0]?.section ?? (evidence.section ? sections[0] : undefined);
  const url = sectionUrl(page, holder);
  let section: CitedSection | undefined;
  if (rows && holder) section = { name: place(evidence), url, lines: rows.map((found) => rowText(found.row)) };
  else if (evidence.section)
    section = { name: place(evidence), url: sectionUrl(page, sections[0]), lines: linesOf(passagesOf(sections)) };
  else if (searches && first) section = { name: label(evidence), url, lines: linesOf(first.passages) };

  if (!first) {
    if (!row && !searches) return { found: true, quote: evidence.page, url, section };
    return { found: false, reason: whyMissing(evidence, rows?.length, passages.length), url, section };
  }
  if (!valued) return { found: true, quote: first.quote, url, section };
  const values = distinctValues(
    hits.map(({ value = '', unit }) => withUnit(plainValue(value), unit ?? unitOfName(row ?? ''))),
  );
  if (values.length > 1) {
    const cause = `has matches that disagree (${clip(shownValues(values).join(', '), 100)}); narrow it with section or row`;
    throw new Unreadable('docs', `${label(evidence)} ${cause}`, { version });
  }
  return { found: true, quote: first.quote, ...values[0], url, section };
}

function linesOf(passages: Passage[]): string[] {
  return passages.map(({ text }) => text.replace(/\s+/g, ' '));
}

function whyMissing(evidence: PageEvidence, rows: number | undefined, passages: number): string {
  const { row, column, contains, match } = evidence;
  if (rows === 0) return `${place({ ...evidence, row: undefined })} has no row ${row}`;
  if (column && passages === 0) return `${place(evidence)} has nothing in a column ${column}`;
  return `${place(evidence)} ${contains === undefined ? `has no match for /${match}/` : `does not say "${contains}"`}`;
}

/**
 * Adds to a reading which of the watch's addresses its page came from. A fallback may lack text that the site
 * generated. If stored evidence is missing there, the version counts as gone, and the stored reading stands.
 */
async function withOrigin(
  reading: Promise<RawReading>,
  { upstream: { docs }, version, stored }: ReadContext,
): Promise<RawReading> {
  const seen = await orUnreadable(reading);
  const docsFrom = await docs.origin(version);
  const hasSwitched = stored && stored.docsFrom !== docsFrom && !version.roles.includes('branch');
  if (hasSwitched && (seen instanceof Unreadable || (stored.found && !seen.found)) && (await docs.fallsBack(version))) {
    const cause = seen instanceof Unreadable ? seen.message : 'docs.fallback does not say what the site did';
    throw seen instanceof VersionGone
      ? seen
      : new VersionGone('docs', `the site has dropped ${version.name}, and ${cause}`);
  }
  if (seen instanceof Unreadable) throw seen;
  return docsFrom ? { ...seen, docsFrom } : seen;
}
