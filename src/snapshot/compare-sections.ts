import { filledIn, type JudgedClaim } from '../claims/reading.js';
import type { Succession } from './compare-claims.js';
import type { Change, Status, StoredSection } from './snapshot.js';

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
      const ignored = old.pendingFrom ? [...names, old.pendingFrom] : [];
      if (comparable(before, ignored) !== comparable(after, ignored)) {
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

/** Neither where paragraphs break nor a release's own number is wording. */
function comparable(text: string, versions: string[]): string {
  const numbers = versions.flatMap((name) => /\d+\.\d+.*$/.exec(name)?.[0] ?? []).sort((a, b) => b.length - a.length);
  return numbers.reduce((rest, number) => rest.replaceAll(number, '{version}'), text.replace(/\s+/g, ' '));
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
