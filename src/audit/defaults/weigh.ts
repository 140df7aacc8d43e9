import { diffLines } from 'diff';
import { append } from '../../base/append.js';
import type { Side } from '../../prose/sentences.js';
import type { Audited } from '../audited.js';
import type { Candidate } from '../finding.js';
import type { Outcome } from '../rule.js';
import { folded, wordsIn } from '../source/words.js';

/** A default of the docs, held against the source's. */
export interface Compared {
  page: string;
  /** Where the actual default stands. */
  against: Side;
  key: string;
  /** Undefined where they agree. Its own `doubt` is one that no other evidence can lift. */
  finding?: Candidate;
  /** The stated value, in plain form. */
  value?: string;
  /** A doubt on whether this is the setting and the default that the docs mean, which history can lift. */
  pairing?: string;
  /** The page can lift that doubt too, by being right about the rest of that source. */
  isLiftedByTrust?: boolean;
}

/** So many statements about one file show whether a page is about that file. */
const TELLING = 3;

/** Settles each disagreement by how the rest of its page fares, and by what the source once had. */
export async function weigh(all: Compared[], audited: Audited): Promise<Outcome> {
  const pairs = new Map<string, Compared[]>();
  for (const each of all) append(pairs, `${each.page}\0${each.against.where}`, each);
  const found: Candidate[] = [];
  for (const pair of pairs.values()) {
    const settings = (differ: boolean): number =>
      new Set(pair.filter(({ finding }) => Boolean(finding) === differ).map(({ key }) => key)).size;
    const [wrong, right] = [settings(true), settings(false)];
    const isTrusted = right >= TELLING && right >= wrong * TELLING;
    const distrust =
      wrong >= TELLING && wrong > right
        ? 'most defaults of this page differ, so it may describe something else'
        : undefined;
    for (const { finding, value = '', pairing, isLiftedByTrust, against } of pair) {
      if (!finding) continue;
      const commit = await partingCommit(against, value, audited);
      const doubt = commit ? undefined : ((isTrusted && isLiftedByTrust ? undefined : pairing) ?? distrust);
      found.push({ ...finding, commit, doubt: finding.doubt ?? doubt });
    }
  }
  return { found, compared: all.length, agreeing: all.length - found.length };
}

/** The commit that wrote the default's line over one that had the stated value. */
async function partingCommit(
  { where, line }: Side,
  stated: string,
  { upstream, version, history }: Audited,
): Promise<string | undefined> {
  const entry = (await upstream.repository.tree(version.commit)).get(where);
  if (!entry || !line) return undefined;
  const written = (await upstream.source.files.open(entry)).text.split('\n')[line - 1]?.trim();
  const edit = written ? await history.arrival(where, written) : undefined;
  if (!edit || !written) return undefined;
  const changes = diffLines(edit.before, edit.after, { maxEditLength: 1000 }) ?? [];
  const replaced = changes.filter(
    ({ removed }, index) => removed && changes[index + 1]?.added && changes[index + 1]?.value.includes(written),
  );
  const [label] = wordsIn(written.replace(/^\s*(pub|const|var|let|static|export)\b/g, ''));
  const isSameLine = (old: string): boolean => !label || wordsIn(old).has(label);
  const lines = replaced.flatMap(({ value }) => value.split('\n')).filter(isSameLine);
  return lines.some((old) => hasValue(old, stated)) && !hasValue(written, stated) ? edit.commit : undefined;
}

/** Whether a line of code has a value as a whole, in any case and with any separators. */
export function hasValue(line: string, value: string): boolean {
  const literals = line.match(/"[^"]*"|'[^']*'|`[^`]*`|-?\d[\d_.]*|\w+/g) ?? [];
  return literals.some((literal) => folded(literal.replace(/^["'`]|["'`]$/g, '')) === folded(value));
}
