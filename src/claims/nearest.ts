import { orUnreadable, Unreadable } from '../base/errors.js';
import { resemblanceTo } from '../base/likeness.js';
import { clip } from '../base/words.js';
import { blockLines, rowText, sectionUrl } from '../formats/markup/page.js';
import { findRows, findSections, rowsOf } from '../upstream/docs/lookup.js';
import type { Evidence, EvidenceOf } from '../watch/evidence.js';
import { withSection } from './evidence/page.js';
import type { ReadContext } from './evidence/reader.js';

/** A path, heading, line or sentence that missing evidence may have meant. */
export interface NearMiss {
  text: string;
  url?: string;
}

/**
 * The first part of the evidence that finds nothing, such as its file or its section, and all that is there instead.
 */
interface DeadEnd {
  sought: string;
  there: NearMiss[];
  /** The file or section is there, so these are its lines. */
  areLines?: boolean;
}

const SHOWN = 3;
const FILES_READ = 50;

/** What comes closest to evidence that is missing, the closest first. */
export async function nearestTo(evidence: Evidence, context: ReadContext): Promise<NearMiss[]> {
  const { sought, there } = await deadEndOf(evidence, context);
  return closest(there, sought, 0.25);
}

/** The line that took the place of `quote`. One that was there `before` did not. */
export async function lineInPlaceOf(
  quote: string,
  evidence: Evidence,
  context: ReadContext,
  before?: ReadContext,
): Promise<NearMiss | undefined> {
  const { there, areLines } = await deadEndOf(evidence, context);
  const known = new Set(before && (await deadEndOf(evidence, before)).there.map(({ text }) => text));
  return areLines
    ? closest(
        there.filter(({ text }) => !known.has(text)),
        quote,
        0.45,
      )[0]
    : undefined;
}

function closest(candidates: NearMiss[], sought: string, least: number): NearMiss[] {
  const scoreOf = resemblanceTo(sought);
  return candidates
    .map((candidate) => ({ candidate, score: scoreOf(candidate.text) }))
    .filter(({ score }) => score >= least)
    .sort((a, b) => b.score - a.score)
    .slice(0, SHOWN)
    .map(({ candidate }) => candidate);
}

async function deadEndOf(evidence: Evidence, context: ReadContext): Promise<DeadEnd> {
  const search =
    'file' in evidence ? inSource(evidence, context) : 'page' in evidence && inDocs(withSection(evidence), context);
  const result = search && (await orUnreadable(search));
  return result && !(result instanceof Unreadable) ? result : { sought: '', there: [] };
}

async function inSource(
  evidence: EvidenceOf<'file'>,
  { upstream, version: { commit } }: ReadContext,
): Promise<DeadEnd> {
  const { repository, source } = upstream;
  const entries = await repository.files(commit, evidence.file);
  if (entries.length === 0) {
    const paths = [...(await repository.tree(commit)).keys()];
    return { sought: evidence.file, there: paths.map((text) => ({ text, url: repository.fileUrl(commit, text) })) };
  }
  const files = await Promise.all(entries.slice(0, FILES_READ).map((entry) => source.files.open(entry)));
  const there = files.flatMap(({ path, text }) =>
    text.split('\n').map((line, index) => ({
      text: clip(line.replace(/\s+/g, ' ').trim()),
      url: repository.fileUrl(commit, path, index + 1),
    })),
  );
  const { symbol, key, pattern, contains, match } = evidence;
  return {
    sought: symbol?.[0] ?? key?.split('.').at(-1) ?? pattern ?? contains ?? literalPart(match),
    there,
    areLines: true,
  };
}

async function inDocs(evidence: EvidenceOf<'page'>, { upstream: { docs }, version }: ReadContext): Promise<DeadEnd> {
  const page = await docs.page(version, evidence.page);
  if (!page) return { sought: evidence.page, there: (await docs.list(version)).map((text) => ({ text })) };
  const sections = evidence.section ? findSections(page, evidence.section) : page.sections;
  if (evidence.section && sections.length === 0) {
    return {
      sought: evidence.section,
      there: page.sections.map((each) => ({ text: each.heading, url: sectionUrl(page, each) })),
    };
  }
  const rows = evidence.row ? findRows(sections, evidence.row) : undefined;
  if (evidence.row && rows?.length === 0) {
    const there = rowsOf(sections).map(({ section, row }) => ({
      text: row.cells[0]?.text ?? '',
      url: sectionUrl(page, section),
    }));
    return { sought: evidence.row, there };
  }
  const there =
    rows?.map(({ section, row }) => ({ text: clip(rowText(row)), url: sectionUrl(page, section) })) ??
    sections.flatMap((section) =>
      section.blocks
        .flatMap(blockLines)
        .flatMap((line) => line.split(/(?<=[.!?]) (?=\p{Lu})/u))
        .map((text) => ({ text: clip(text), url: sectionUrl(page, section) })),
    );
  return { sought: evidence.contains ?? literalPart(evidence.match), there, areLines: true };
}

function literalPart(expression = ''): string {
  return expression.replace(/\\[a-zA-Z]|\[[^\]]*\]/g, ' ');
}
