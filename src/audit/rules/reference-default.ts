import { spokenValue } from '../../base/compare-values.js';
import { plainValue } from '../../base/value.js';
import { agreement, NOT_COMPARABLE, rewritten } from '../defaults/disagreement.js';
import { defaultDoubt, FILLED_IN, isFilledIn } from '../defaults/doubts.js';
import { inReference, inSource } from '../defaults/setting-evidence.js';
import { known } from '../defaults/setting-index.js';
import { type Compared, weigh } from '../defaults/weigh.js';
import { doubtsAmong } from '../doubts.js';
import type { Rule, Uncompared } from '../finding.js';

export const referenceDefault: Rule = {
  kind: 'reference-default',
  description: "A default in the reference table differs from the source's.",
  compares: 'defaults',
  async find(audited) {
    const all: (Compared | Uncompared)[] = [];
    for (const reference of audited.settings.reference) {
      const { key, spelled: subject = key, default: stated, citation } = reference;
      const source = audited.catalog().find(key);
      const setting = known(key, source);
      const { actual, also } = setting;
      if (stated.kind !== 'value') continue;
      const place = { page: citation.path, line: citation.line, name: subject };
      if (!source || !actual) {
        all.push({ ...place, reason: source ? 'its default in the source is not known' : 'no such setting was found' });
        continue;
      }
      const differs = agreement(stated.value, actual, key);
      const against = audited.cite(actual.citation, actual.value);
      const compared = { page: citation.path, against, key };
      if (typeof differs !== 'object' || (actual.implied && (await isFilledIn(setting, differs.value, audited)))) {
        all.push(differs === 'agrees' ? compared : { ...place, reason: differs ? FILLED_IN : NOT_COMPARABLE });
        continue;
      }
      const right = rewritten(stated.value, actual, key);
      const cells = citation.quote.split(' | ');
      const column = cells.findIndex((cell, index) => index > 0 && plainValue(cell) === stated.value);
      const isOtherDefault = also && agreement(stated.value, also, key) === 'agrees';
      const finding = {
        subject,
        summary: `The reference gives ${stated.value} as the default of ${subject}; the source has ${spokenValue(actual)}.`,
        docs: {
          where: citation.path,
          line: citation.line,
          url: citation.url,
          quote: citation.quote,
          value: stated.value,
        },
        against,
        doubts: doubtsAmong(
          isOtherDefault && 'without-table',
          differs.doubts[0] ?? (actual.implied && defaultDoubt(setting)),
        ),
        mend: right && column > 0 ? { ...right, after: [cells.slice(0, column).join(' ')] } : undefined,
        identity: [key, differs.value, actual.value],
        claim: {
          says: `${subject} is ${stated.value} by default.`,
          value: stated.value,
          docs: inReference(reference),
          against: inSource(source),
        },
      };
      all.push({ ...compared, finding, value: differs.value });
    }
    return weigh(all, audited);
  },
};
