import { sortedJson } from '../../base/digest.js';
import { clearlyBest, likeness } from '../../base/likeness.js';
import { childrenOf, entriesAt, isTable } from '../../formats/data/entries.js';
import { dataFormatOf } from '../../formats/data/formats.js';
import type { SourceFile } from '../../upstream/source/files.js';
import type { Upstream } from '../../upstream/upstream.js';
import { type Place, placed } from '../../watch/evidence.js';
import type { FileEvidence } from '../evidence/file.js';
import { foundAt } from '../read-evidence.js';
import { turningCommit, versionAt } from '../turning-commit.js';
import { type ChangedFiles, type Diff, diffOf, onlyIn } from './diff.js';
import { successorsOf } from './renames.js';

/** How much of its words a file keeps, to count as the same file under another name. */
const SAME_FILE = 0.6;

/**
 * Where evidence went between two commits. The commit that took it away is looked at first, since it shows a rename
 * plainly and touches few files. Failing that, only the very same text in another file counts.
 */
export async function findInSource(
  evidence: FileEvidence,
  [from, to]: [string, string],
  upstream: Upstream,
): Promise<Place | undefined> {
  const turn = await turningCommit(upstream, evidence, evidence.file, [from, to], ({ found }) => !found);
  const diff = turn && (await diffOf(evidence, [turn.parent, turn.commit], upstream));
  const place =
    diff &&
    ((await inOtherFile(evidence, diff)) ??
      (await underNewName(evidence, diff)) ??
      (await underNewParent(evidence, diff)));
  if (place) {
    if (await foundAt(placed(evidence, place), versionAt(to), upstream)) return place;
    const further = await findInSource(placed(evidence, place), [turn.commit, to], upstream);
    return further && { ...place, ...further };
  }
  const range = await diffOf(evidence, [from, to], upstream, true);
  if (!range) return undefined;
  const far = await inOtherFile(evidence, range);
  const there = far && (await foundAt(placed(evidence, far), range.after.version, upstream));
  return there && there.value === range.was.value ? far : undefined;
}

async function inOtherFile(
  evidence: FileEvidence,
  { upstream, was, own, before, after }: Diff,
): Promise<Place | undefined> {
  const gained = await onlyIn(evidence, after, before, upstream);
  if (gained.length === 0) return undefined;
  const lost = await onlyIn(evidence, before, after, upstream);
  const seeksText = Object.keys(evidence).some((key) => key !== 'file' && key !== 'refutes');
  const tree = await upstream.repository.tree(after.version.commit);
  if (seeksText && gained[0] && gained.length === 1) {
    // Copies of one value have merged, unless the new file is only another name for one that held a copy.
    const isNew = !(await upstream.repository.tree(before.version.commit)).has(gained[0].path);
    const isMerged = async ({ path }: SourceFile): Promise<boolean> =>
      (tree.has(path) || !isNew) &&
      (await foundAt({ ...evidence, file: path }, before.version, upstream))?.value === was.value;
    const others = lost.filter(({ path }) => !own.has(path));
    if ((await Promise.all(others.map(isMerged))).every(Boolean)) return { file: gained[0].path };
  }
  // Where several files have the evidence, only a rename of the whole file is sure: each must be the other's best
  // match.
  const mine = lost.find(({ path }) => own.has(path) && !tree.has(path));
  const closest = (file: SourceFile, others: SourceFile[]): SourceFile | undefined =>
    clearlyBest(others, ({ id, text }) => Number(id === file.id) + likeness(text, file.text), SAME_FILE);
  const heir = mine && closest(mine, gained);
  return heir && closest(heir, lost) === mine ? { file: heir.path } : undefined;
}

async function underNewName(evidence: FileEvidence, diff: Diff): Promise<Place | undefined> {
  const { upstream, was, own, before, after } = diff;
  const lastPart = (name: string): string => /[\w$-]+(?=\W*$)/.exec(name)?.[0] ?? name;
  const typed = (evidence.symbol ?? [evidence.key]).find((name) => name && was.quote.includes(lastPart(name)));
  if (!typed) return undefined;
  const name = lastPart(typed);
  const textOf = async ({ files }: ChangedFiles): Promise<string> => (await files()).map(({ text }) => text).join('\n');
  const places: Place[] = [];
  for (const successor of successorsOf(name, was.quote, await textOf(before), await textOf(after))) {
    const renamed = typed.slice(0, typed.lastIndexOf(name)) + successor.name;
    const naming = evidence.symbol ? { symbol: [renamed] } : { key: renamed };
    for (const { path } of await onlyIn({ ...evidence, ...naming }, after, before, upstream)) {
      const there = await foundAt({ ...evidence, ...naming, file: path }, after.version, upstream);
      if (successor.isCertain || there?.value === was.value)
        places.push(own.has(path) ? naming : { file: path, ...naming });
    }
  }
  return places.length === 1 ? places[0] : undefined;
}

async function underNewParent(
  evidence: FileEvidence,
  { upstream, was, own, before, after }: Diff,
): Promise<Place | undefined> {
  const { key } = evidence;
  if (!key) return undefined;
  const [old, now] = [await before.files(), await after.files()].map((files) =>
    files.find(({ path }) => own.has(path)),
  );
  const format = old && dataFormatOf(old.path);
  if (!format || old.path !== now?.path) return undefined;
  // A file that does not parse would have left the evidence unknown, and not missing.
  const [then, today] = await Promise.all([old, now].map((file) => upstream.source.files.documents(file, format, key)));
  const [renested, other] = renestedKeys(key, then?.[0]?.data, today?.[0]?.data);
  const there = renested && !other && (await foundAt({ ...evidence, key: renested }, after.version, upstream));
  return there && there.value === was.value ? { key: renested } : undefined;
}

/**
 * The dotted keys that a key of a data file may have become by a change in its nesting: the same path at another
 * depth, or the same name in a table that was renamed as a whole.
 */
function renestedKeys(key: string, before: unknown, after: unknown): string[] {
  const [old] = entriesAt(before, key);
  const name = old?.path.at(-1);
  if (!old || name === undefined) return [];
  const siblingsOf = (table: unknown): string[] =>
    childrenOf(table)
      .map(([each]) => each)
      .sort();
  const parent = old.path.slice(0, -1).join('.');
  const siblings = siblingsOf(entriesAt(before, parent)[0]?.data);
  const isParentGone = siblings.length > 1 && entriesAt(after, parent).length === 0;

  const search = (table: unknown, path: string[]): string[] =>
    childrenOf(table).flatMap(([each, child]) => {
      if (isTable(child)) return search(child, [...path, each]);
      if (each !== name) return [];
      const dotted = [...path, each].join('.');
      const isSamePath = `.${dotted}`.endsWith(`.${key}`) || key.endsWith(`.${dotted}`);
      const isSameTable = isParentGone && sortedJson(siblingsOf(table)) === sortedJson(siblings);
      return (isSamePath || isSameTable) && entriesAt(before, dotted).length === 0 ? dotted : [];
    });
  return search(after, []);
}
