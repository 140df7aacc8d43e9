import { spokenValue } from '../../base/compare-values.js';
import { agreement } from '../defaults/disagreement.js';
import { defaultDoubt, isFilledIn } from '../defaults/doubts.js';
import { cite, inReference, inSource } from '../defaults/setting-evidence.js';
import { known } from '../defaults/setting-index.js';
import { type Compared, weigh } from '../defaults/weigh.js';
import type { Rule } from '../rule.js';

export const referenceDefault: Rule = {
  kind: 'reference-default',
  description: "A default in the reference table differs from the source's.",
  compares: 'defaults',
  async find(audited) {
    const all: Compared[] = [];
    for (const reference of audited.settings.reference) {
      const { key, spelled: subject = key, default: stated, citation } = reference;
      const source = audited.catalog().find(key);
      const setting = known(key, source);
      const { actual, also } = setting;
      if (stated.kind !== 'value' || !source || !actual) continue;
      const differs = agreement(stated.value, actual, key);
      const against = cite(actual.citation, actual.value);
      const compared = { page: citation.path, against, key };
      if (differs === 'agrees') all.push(compared);
      if (typeof differs !== 'object' || (actual.implied && (await isFilledIn(setting, differs.value, audited))))
        continue;
      const isOtherDefault = also && agreement(stated.value, also, key) === 'agrees';
      const finding = {
        subject,
        summary: `The reference gives ${stated.value} as the default of ${subject}; the source has ${spokenValue(actual)}.`,
        docs: cite(citation, stated.value),
        against,
        doubt: isOtherDefault ? `it is ${stated.value} when its whole table is left out` : undefined,
        identity: [key, differs.value, actual.value],
        claim: {
          says: `${subject} is ${stated.value} by default.`,
          value: stated.value,
          docs: inReference(reference),
          against: inSource(source),
        },
      };
      const pairings = [differs.doubt ?? (actual.implied ? defaultDoubt(setting) : undefined)];
      all.push({ ...compared, finding, value: differs.value, pairings });
    }
    return weigh(all, audited);
  },
};
