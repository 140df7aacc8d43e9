import { groupBy } from '../../base/lists.js';
import { once } from '../../base/once.js';
import { folded } from '../../code/names.js';
import type { Side } from '../../prose/sentences.js';
import { ownersOf } from '../../settings/setting.js';
import type { Audited } from '../audited.js';
import { type DoubtId, doMostAgree, doubtOf, doubtsAmong, isHidden } from '../doubts.js';
import { type Candidate, type Outcome, outcomeOf, type Uncompared } from '../finding.js';
import { wordsIn } from '../source/words.js';

/** A default of the docs, held against the source's. */
export interface Compared {
  page: string;
  /** Where the actual default stands. */
  against: Side;
  key: string;
  /** Undefined where they agree. */
  finding?: Candidate;
  /** The stated value, in plain form. */
  value?: string;
}

/** So many wrong statements about one file or table, if they are the most, show that the page is about something else. */
const TELLING = 3;
/** A line is followed back through so many rewrites. */
const REWRITES = 4;
const ABOUT_THE_OWNER: DoubtId[] = ['several-settings', 'several-charts', 'plain-name', 'other-file'];

/** Takes away the doubts that the rest of a page settles, or what the source once had. */
export async function weigh(results: (Compared | Uncompared)[], audited: Audited): Promise<Outcome> {
  const all = results.filter((each) => 'against' in each);
  const uncompared = results.filter((each) => 'reason' in each);
  const byFile = tallyBy(all, ({ page, against }) => `${page}\0${against.where}`);
  const byTable = tallyBy(all, ({ page, key }) => `${page}\0${ownersOf(key).at(-1) ?? key}`);
  const found: Candidate[] = [];
  for (const each of all) {
    const { finding, value = '', against, page } = each;
    if (!finding) continue;
    const commit = await changedFrom(value, against, audited);
    const file = byFile(each);
    const isSettled = (id: DoubtId): boolean => {
      const { settledBy } = doubtOf(id);
      // Any switch may once have been true or false, so that says little about which of them is meant.
      const isByHistory = commit !== undefined && !(/^(true|false)$/.test(value) && ABOUT_THE_OWNER.includes(id));
      return settledBy !== undefined && (isByHistory || (settledBy === 'page' && doMostAgree(file.right, file.wrong)));
    };
    const doMostDiffer = [file, byTable(each)].some(({ right, wrong }) => wrong >= TELLING && wrong > right);
    const doubts = doubtsAmong(...finding.doubts, doMostDiffer && 'most-differ').filter((id) => !isSettled(id));
    found.push({ ...finding, commit, doubts });
    const reason = doubts.map((id) => doubtOf(id).says).join(', and ');
    if (isHidden({ doubts })) uncompared.push({ page, line: finding.docs.line, name: finding.subject, reason });
  }
  return { ...outcomeOf(found, all.length), uncompared };
}

/** How many settings are stated rightly and wrongly. */
interface Tally {
  right: number;
  wrong: number;
}

/** Gives the tally of the group that a statement is in. */
function tallyBy(all: Compared[], groupOf: (each: Compared) => string): (each: Compared) => Tally {
  const groups = groupBy(all, groupOf);
  const tallyOf = once((group: string): Tally => {
    const settings = (differ: boolean): number =>
      new Set(groups.get(group)?.flatMap(({ finding, key }) => (Boolean(finding) === differ ? key : []))).size;
    return { right: settings(false), wrong: settings(true) };
  });
  return (each) => tallyOf(groupOf(each));
}

/** The commit that wrote the default's line over one that had the stated value. */
async function changedFrom(stated: string, { where, line }: Side, { history }: Audited): Promise<string | undefined> {
  let written = line && (await history.linesNow(where))[line - 1];
  let end: number | undefined;
  for (let step = 0; written && !hasValue(written, stated) && step < REWRITES; step++) {
    const rewrite = await history.rewriteOf(where, written, end);
    const [label] = wordsIn(written.replace(/^(pub|const|var|let|static|export)\b/, ''));
    const olds = rewrite?.replaced.filter((old) => !label || (old.includes(label) && wordsIn(old).has(label))) ?? [];
    if (olds.some((old) => hasValue(old, stated))) return rewrite?.commit;
    [written, end] = [olds.length === 1 ? olds[0] : undefined, rewrite?.place];
  }
  return undefined;
}

/** Whether a line of code has a value as a whole, in any case and with any separators. */
export function hasValue(line: string, value: string): boolean {
  const literals = line.match(/"[^"]*"|'[^']*'|`[^`]*`|-?\d[\d_.]*|\w+/g) ?? [];
  return literals.some((literal) => folded(literal.replace(/^["'`]|["'`]$/g, '')) === folded(value));
}
