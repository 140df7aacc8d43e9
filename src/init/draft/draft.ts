import { basename } from 'node:path';
import { sortedJson } from '../../base/digest.js';
import { groupBy } from '../../base/lists.js';
import type { ReadContext } from '../../claims/evidence/reader.js';
import { respelt } from '../../code/names.js';
import { writeValue } from '../../guide/facts.js';
import type { GuideLine } from '../../guide/mistake.js';
import type { Guide } from '../../guide/parse.js';
import { usesIn } from '../../prose/uses.js';
import type { Claim } from '../../watch/watch.js';
import type { NewClaim } from '../watch-text.js';
import type { DraftedFact } from './bind.js';
import { namedIn } from './find.js';

/** What the guides may have wrong already. */
export interface Doubts {
  /** What they name, and the pin does not have. */
  unresolved: (GuideLine & { name: string; reason: string })[];
  /** The values that they state, where the pin has another. */
  differing: (GuideLine & { claim: string; stated: string; read: string })[];
}

interface Drafts {
  claims: NewClaim[];
  facts: DraftedFact[];
  doubts: Doubts;
}

const ID_CHARS = 50;

export function noDrafts(): Drafts {
  return { claims: [], facts: [], doubts: { unresolved: [], differing: [] } };
}

/**
 * One claim for each thing of the project's that the guides name, unless one of `existing` has its evidence. No sentence
 * of a guide is copied, since a watch is published and an example may hold a secret. `others` are the claims of other
 * watches of these guides, whose ids a comment could not tell from ours.
 */
export async function draftClaims(
  guides: Guide[],
  context: ReadContext,
  existing: Claim[],
  others: Claim[],
): Promise<Drafts> {
  const drafts = noDrafts();
  if (guides.length === 0) return drafts;
  const named = await namedIn(
    guides.map(({ passages }) => usesIn(passages.flatMap(({ typed }) => typed ?? []))),
    context,
  );
  const all = guides.flatMap((guide, index) =>
    (named[index] ?? []).map((each) => ({ ...each, guide, file: guide.file })),
  );
  const taken = new Set([...existing, ...others].map(({ id }) => id));
  for (const { file, line, name, ...rest } of all) {
    if ('missing' in rest) drafts.doubts.unresolved.push({ file, line, name, reason: rest.missing });
  }
  const found = all.filter((each) => 'evidence' in each);
  for (const [subject, mentions] of groupBy(found, (each) => each.subject)) {
    const first = mentions.find(({ stated }) => stated !== undefined) ?? (mentions[0] as (typeof found)[number]);
    const { evidence, name, stated: value, file } = first;
    const verdict = value === undefined && ('page' in evidence ? 'docs-only' : 'holds');
    const known = existing.find((claim) => claim.evidence.some((each) => sortedJson(each) === sortedJson(evidence)));
    const id = known?.id ?? freeId(name.includes('://') ? subject : name, taken);
    const says = value === undefined ? `${basename(file)} relies on ${name}.` : `${name} is ${value}.`;
    if (!known) drafts.claims.push({ id, says, evidence, ...(value !== undefined && { value }) });
    for (const { guide, line, stated, differs } of mentions) {
      const passage = guide.passages.findLast((each) => each.line <= line);
      if (stated !== undefined && differs)
        drafts.doubts.differing.push({ file: guide.file, line, claim: id, stated, read: differs });
      // A paragraph that only names a claim with a value gets no fact, since a new value would not make it wrong.
      const written = stated === undefined ? verdict : writeValue(stated);
      if (passage && !passage.isHeading && written)
        drafts.facts.push({ file: guide.file, line: passage.outerLine, id, written });
    }
  }
  drafts.facts.sort((a, b) => a.line - b.line);
  return drafts;
}

function freeId(name: string, taken: Set<string>): string {
  const words = (/[^ -~]/.test(name) ? name.toLowerCase() : respelt(name, '-')).replace(/[^\p{L}\p{N}]+/gu, '-');
  const id = [...words].slice(0, ID_CHARS).join('').replace(/^-|-$/g, '') || 'claim';
  let free = id;
  for (let number = 2; taken.has(free); number++) free = `${id}-${number}`;
  taken.add(free);
  return free;
}
