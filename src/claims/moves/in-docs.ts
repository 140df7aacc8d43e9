import { likeness, wordsOf } from '../../base/likeness.js';
import { blockLines, type Page, rowText, type Section } from '../../formats/markup/page.js';
import { findSections, rowsOf } from '../../upstream/docs/lookup.js';
import { plainAddress } from '../../upstream/docs/paths.js';
import type { Version } from '../../upstream/git/versions.js';
import type { Upstream } from '../../upstream/upstream.js';
import { type Place, placed } from '../../watch/evidence.js';
import { type PageEvidence, withSection } from '../evidence/page.js';
import { foundAt } from '../read-evidence.js';
import type { Origin } from './origin.js';

/** What is looked for: the evidence, and the text that it had at its old place. */
interface OldPlace {
  evidence: PageEvidence;
  quote: string;
  heading?: string;
  /** The text of its section or page, less the heading. */
  body: string;
  upstream: Upstream;
}

interface Contender {
  place: Place;
  scope: Section[];
  /** How much it resembles the old text. Of two that do so equally, the deeper heading scores a little more. */
  score: number;
}

const SAME_TEXT = 0.75;
const SAME_SENTENCE = 0.9;
/** These words are in any entry of a reference, so they tell no entry from another. */
const BLAND = /^(?:an?|the|is|to|of|defaults?|value|type|key|name|int|integer|number|string|bool|boolean|true|false)$/;
const TELLING_WORDS = 3;

/** The one page, heading or row that the evidence went to. It has the same text, and did not have it before. */
export async function findInDocs(
  typed: PageEvidence,
  origins: Origin[],
  version: Version,
  upstream: Upstream,
): Promise<Place | undefined> {
  const { docs } = upstream;
  const evidence = withSection(typed);
  // A site no longer shows this version as it was, but another version may still show where the evidence stood.
  let past: Version | undefined;
  for (const origin of origins) if (!past && (await foundAt(evidence, origin.version, upstream))) past = origin.version;
  const oldPage = past && (await docs.page(past, evidence.page));
  const { quote = '', lines = [] } = origins[0] ?? {};
  const [heading, ...body] = oldPage
    ? linesOf(scopeOf(oldPage, evidence.section))
    : evidence.row
      ? ['', ...lines]
      : lines;
  const old: OldPlace = { evidence, quote, heading, body: body.join(' '), upstream };

  const onlyIn = async (pages: Page[], here: Version, there: Version | undefined): Promise<Place[]> => {
    const places = await placesIn(pages, here, old);
    const had = await Promise.all(places.map((place) => there && foundAt(placed(evidence, place), there, upstream)));
    return places.filter((_, index) => !had[index]);
  };
  const page = await docs.page(version, evidence.page);
  const near = page ? await onlyIn([page], version, past) : [];
  const all = near.length > 0 ? [] : (await docs.all(version)).pages;
  const gained = near.length > 0 ? near : await onlyIn(all, version, past);
  const [place] = gained;
  if (!place || gained.length > 1) return undefined;
  if (!page && past && (await isOutranked(place, evidence.page, all, past, upstream))) return undefined;
  // If the same text left another place too, the new place may be where that other one went.
  const lost =
    past && oldPage
      ? await onlyIn(page && near.length > 0 ? [oldPage] : (await docs.all(past)).pages, past, version)
      : [];
  if (lost.length > 1) return undefined;
  const { page: path, section, ...rest } = place;
  return {
    ...(path !== page?.path && { page: path }),
    ...(section && section !== evidence.section && { section }),
    ...rest,
  };
}

/** Whether another new page has the old one's whole path below a folder. It is the likelier place, though reworded. */
async function isOutranked(
  place: Place,
  old: string,
  pages: Page[],
  past: Version,
  { docs }: Upstream,
): Promise<boolean> {
  const hasOldPath = (path = ''): boolean => plainAddress(path).endsWith(`/${plainAddress(old)}`);
  if (hasOldPath(place.page)) return false;
  for (const { path } of pages) if (hasOldPath(path) && !(await docs.page(past, path))) return true;
  return false;
}

async function placesIn(pages: Page[], version: Version, old: OldPlace): Promise<Place[]> {
  const places: Place[] = [];
  for (const page of pages) {
    const heads = old.evidence.section ? page.sections.filter(({ heading }) => heading) : [undefined];
    const fits: Contender[] = [];
    for (const head of heads) fits.push(...(await fitsUnder(head, page, version, old)));
    // A section holds what its subsections hold, so of those that overlap only the one that fits best counts.
    const isOutdone = (fit: Contender): boolean =>
      fits.some((other) => other.score > fit.score && other.scope.some((section) => fit.scope.includes(section)));
    places.push(...fits.filter((fit) => !isOutdone(fit)).map(({ place }) => place));
  }
  return places;
}

/** The places under one heading, or on a whole page, that have the evidence amid the text that it had. */
async function fitsUnder(head: Section | undefined, page: Page, version: Version, old: OldPlace): Promise<Contender[]> {
  const { evidence, upstream } = old;
  const place = { page: page.path, section: head && (head.anchor ?? head.heading) };
  const scope = scopeOf(page, place.section);
  const [heading, ...lines] = linesOf(scope);
  const body = lines.join(' ');
  const score = likeness(body, old.body);
  const isTelling = tellingWords(body).length >= (score === 1 ? 1 : TELLING_WORDS);
  const isSameSection = heading === old.heading ? score >= 0.5 : score >= SAME_TEXT && isTelling;
  // A row that the evidence names without a section is known by its name alone, wherever it stands.
  const isOwnRow = evidence.row !== undefined && !head;
  if (!isSameSection && !isOwnRow && !mayQuote(body, old.quote)) return [];
  const found = await foundAt(placed(evidence, place), version, upstream);
  const fit = (at: Place): Contender => ({ place: at, scope, score: score + (head?.level ?? 0) / 1000 });
  if (found) return isSameSection || likeness(found.quote, old.quote) >= SAME_SENTENCE ? [fit(place)] : [];
  const fits: Contender[] = [];
  for (const row of evidence.row ? renamedRows(scope, old.quote) : []) {
    if (await foundAt(placed(evidence, { ...place, row }), version, upstream)) fits.push(fit({ ...place, row }));
  }
  return fits;
}

function tellingWords(text: string): string[] {
  return [...wordsOf(text)].filter((word) => !BLAND.test(word));
}

function mayQuote(text: string, quote: string): boolean {
  const [has, wanted] = [wordsOf(text), tellingWords(quote)];
  return wanted.length >= TELLING_WORDS && wanted.filter((word) => has.has(word)).length >= wanted.length * SAME_TEXT;
}

/** The names of the rows that say just what the quoted one said. */
function renamedRows(sections: Section[], quote: string): string[] {
  const said = (row: string): string => row.slice(row.indexOf(' | '));
  if (tellingWords(said(quote)).length < TELLING_WORDS) return [];
  return rowsOf(sections)
    .filter(({ row }) => likeness(said(rowText(row)), said(quote)) === 1)
    .flatMap(({ row }) => row.cells[0]?.text ?? []);
}

function scopeOf(page: Page, section: string | undefined): Section[] {
  return section ? findSections(page, section) : page.sections;
}

function linesOf(sections: Section[]): string[] {
  return sections.flatMap(({ heading, blocks }) => [heading, ...blocks.flatMap(blockLines)]);
}
