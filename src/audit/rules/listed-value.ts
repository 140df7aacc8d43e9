import { append } from '../../base/lists.js';
import { folded } from '../../code/names.js';
import { type Sentence, spansOf } from '../../prose/sentences.js';
import { namesOf, type Setting } from '../../settings/setting.js';
import { doubtsAmong } from '../doubts.js';
import { type Candidate, candidateAt, outcomeOf, type Rule } from '../finding.js';

const VALUE = '`["\']?[A-Za-z][\\w-]*["\']?`(?: \\([^()`]*\\))?';
const LIST = new RegExp(
  `\\b(?:values?|options|choices|one of|either|can be|set to|accepts)\\b[^\`.]{0,40}(${VALUE}(?:(?:,? (?:or|and) |, | ?[|/] ?)${VALUE}){2,})`,
  'i',
);

export const listedValue: Rule = {
  kind: 'listed-value',
  description: 'The docs list a value among those of a setting, and the setting does not take it.',
  compares: 'lists of values',
  async find(audited) {
    const byChoice = new Map<string, Setting[]>();
    for (const each of audited.settings.source)
      for (const choice of each.choices ?? []) append(byChoice, folded(choice), each);
    const lists = audited
      .sentences()
      .filter((sentence) => byChoice.size > 0 && LIST.test(sentence.text) && !audited.otherTime(sentence));
    const found: Candidate[] = [];
    let compared = 0;
    for (const sentence of lists) {
      const values = spansOf(LIST.exec(sentence.text)?.[1] ?? '').map(({ code }) => code.replace(/["']/g, ''));
      const strays = ({ choices = [] }: Setting): string[] =>
        values.filter((value) => !choices.some((each) => folded(each) === folded(value)));
      const meant = [...new Set(values.flatMap((value) => byChoice.get(folded(value)) ?? []))].filter(
        (each) => strays(each).length <= 1,
      );
      const setting = meant.find((each) => isNamedAt(each, sentence));
      if (!setting) continue;
      compared += 1;
      const [value] = strays(setting);
      if (!value || meant.some((each) => strays(each).length === 0) || /^(true|false|null)$/.test(value)) continue;
      const { choices = [], citation } = setting;
      // An enum may take further spellings, which then stand beside one of its choices.
      const files = (await audited.code()).filesWith(`"${value}"`);
      const isAlias = files.some(
        ({ text }) =>
          choices.filter((each) => text.includes(`"${each}"`)).length > 1 || text.includes(`alias = "${value}"`),
      );
      found.push(
        candidateAt(sentence, {
          subject: value,
          summary: `The docs list ${value} as a value of ${setting.key}, but it takes only ${choices.join(', ')}.`,
          value,
          against: audited.cite(citation),
          doubts: doubtsAmong(isAlias && 'other-value-name'),
          identity: [setting.key, value],
          says: `${setting.key} takes ${value}.`,
        }),
      );
    }
    return outcomeOf(found, compared);
  },
};

/** Whether the sentence, its row or its heading has the name of the setting, or of the table that it stands in. */
function isNamedAt(setting: Setting, { paragraph, previous, cell, section }: Sentence): boolean {
  const words = new Set(
    `${section.heading} ${cell?.row.cells[0]?.text ?? previous} ${paragraph}`.match(/[\w-]+/g)?.map(folded),
  );
  return namesOf(setting).some((name) =>
    name
      .split('.')
      .slice(-2)
      .some((part) => words.has(folded(part))),
  );
}
