import { sortedJson } from '../base/digest.js';
import { likeness } from '../base/likeness.js';
import { versionMask } from '../base/version-mask.js';
import { filledIn, type JudgedClaim } from '../claims/reading.js';
import type { Succession } from './compare-claims.js';
import type { Change, Status, StoredSection } from './snapshot.js';

const SAME_SECTION = 0.75;

/** Finds the cited sections that were edited, and keeps the stored text of those that could not be read. */
export function compareSections(
  stored: Status,
  status: Status,
  succession: Succession | undefined,
): { sections: Status['sections']; changes: Change[] } {
  const changes: Change[] = [];
  const names = [...stored.versions, ...status.versions]
    .filter(({ roles }) => !roles.includes('branch'))
    .map(({ name }) => name);
  const sections = status.versions.map(({ name: version }): [string, Record<string, StoredSection>] => {
    const earlier =
      stored.sections[version] ?? (succession?.after === version ? inherit(stored, succession.before) : {});
    const read = status.sections[version] ?? {};
    for (const [subject, section] of Object.entries(read)) {
      const old = earlier[subject];
      if (old?.key !== section.key) continue;
      const [before, after] = [old.lines.join('\n'), section.lines.join('\n')];
      const mask = versionMask(old.pendingFrom ? [...names, old.pendingFrom] : []);
      if (isReworded(old, section, mask)) {
        changes.push({ kind: 'wording', subject, version, before, after, from: old.pendingFrom });
      }
    }
    const cited = citedAt(status.claims, version);
    return [version, { ...Object.fromEntries(Object.entries(earlier).filter(([name]) => cited.has(name))), ...read }];
  });
  return { sections: Object.fromEntries(sections), changes };
}

function inherit(stored: Status, from: string): Record<string, StoredSection> {
  const sections = Object.entries(stored.sections[from] ?? {});
  return Object.fromEntries(sections.map(([name, section]) => [name, { pendingFrom: from, ...section }]));
}

/** Whether the words changed. Paragraph breaks, a release's own number and the heading of a new place do not count. */
function isReworded(old: StoredSection, now: StoredSection, mask: (text: string) => string): boolean {
  const hasMoved = sortedJson(old.place) !== sortedJson(now.place);
  const [before = '', after = ''] = [old, now].map(({ lines }) =>
    mask(lines.slice(Number(hasMoved)).join(' ').replace(/\s+/g, ' ')),
  );
  // A sentence that moved to another section has other text around it, which nobody edited.
  return before !== after && (!hasMoved || likeness(before, after) >= SAME_SECTION);
}

function citedAt(claims: JudgedClaim[], version: string): Set<string | undefined> {
  return new Set(
    claims.flatMap(({ at }) =>
      [...(at[version]?.evidence ?? []), ...(at[version]?.pending?.evidence ?? [])].map(
        (reading) => filledIn(reading).section,
      ),
    ),
  );
}
