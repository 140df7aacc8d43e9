import { disagreement } from '../defaults/disagreement.js';
import { cite, inReference, inSource } from '../defaults/setting-evidence.js';
import type { Candidate } from '../finding.js';
import type { Rule } from '../rule.js';

export const referenceDefault: Rule = {
  kind: 'reference-default',
  description: "A default in the reference table differs from the source's.",
  async find({ settings }) {
    const sources = new Map(settings.source.map((setting) => [setting.key, setting]));
    return settings.reference.flatMap((reference): Candidate[] => {
      const { key, spelled: subject = key, default: stated } = reference;
      const source = sources.get(key);
      if (stated.kind !== 'value' || source?.default.kind !== 'value') return [];
      const actual = source.default.value;
      const differs = disagreement(stated.value, actual, key);
      if (!differs) return [];
      const isOtherDefault =
        source.withoutTable?.kind === 'value' && !disagreement(stated.value, source.withoutTable.value, key);
      return [
        {
          subject,
          summary: `The reference gives ${stated.value} as the default of ${subject}; the source has ${actual}.`,
          docs: cite(reference.citation, stated.value),
          against: cite(source.default.citation ?? source.citation, actual),
          doubt: isOtherDefault ? `it is ${stated.value} when its whole table is left out` : differs.doubt,
          essence: [key, differs.value, actual],
          claim: {
            says: `${subject} is ${stated.value} by default.`,
            value: stated.value,
            docs: inReference(reference),
            against: inSource(source),
          },
        },
      ];
    });
  },
};
