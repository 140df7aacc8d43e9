import { once } from '../../base/once.js';
import type { Mention } from '../../prose/mentions.js';
import { kindOfName } from '../../settings/setting.js';
import type { Edit } from '../source/history.js';
import type { Verdict } from './evidence.js';
import type { Unknown } from './unknown.js';

const CROWD = 15;
const IN_A_CROWD = 'many names of its kind are not found, so the program may put them together';

export interface Judged {
  mention: Mention;
  unknown: Unknown;
  removal?: Edit;
  verdict: Verdict;
}

/**
 * Where a crowd of names of one kind fail, the docs are less likely at fault than our idea of how such names are made.
 * A key that was held against the keys of its own table needs no such idea.
 */
export function doubtingCrowds(all: Judged[]): Judged[] {
  const kindOf = ({ mention, unknown }: Judged): string =>
    unknown.isIdentifier ? 'identifier' : kindOfName(mention.name);
  const isCrowd = once((kind: string): boolean => {
    const shown = all.filter((each) => kindOf(each) === kind && !each.verdict.isWithheld);
    return kind !== 'key' && new Set(shown.map(({ mention }) => mention.name)).size >= CROWD;
  });
  return all.map((each) => {
    const { likely, doubt, isWithheld } = each.verdict;
    const verdict = { likely, doubt: doubt ?? IN_A_CROWD, isWithheld: isWithheld || doubt !== undefined };
    return isCrowd(kindOf(each)) ? { ...each, verdict } : each;
  });
}
