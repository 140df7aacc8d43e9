import { posix } from 'node:path';
import { orUnreadable, Unreadable } from '../../base/errors.js';
import { once } from '../../base/once.js';
import { filesContaining } from '../../upstream/git/grep.js';
import type { Version } from '../../upstream/git/versions.js';
import type { SourceFile } from '../../upstream/source/files.js';
import { hasWords } from '../../upstream/source/query.js';
import type { Upstream } from '../../upstream/upstream.js';
import type { FileEvidence } from '../evidence/file.js';
import type { FoundReading } from '../evidence/reader.js';
import { foundAt } from '../read-evidence.js';
import { versionAt } from '../turning-commit.js';

/** Two commits, and the files of the evidence's kind that differ between them, as each has them. */
export interface Diff {
  upstream: Upstream;
  was: FoundReading;
  /** The files that the evidence names at the first commit. */
  own: Set<string>;
  before: ChangedFiles;
  after: ChangedFiles;
}

export interface ChangedFiles {
  version: Version;
  /** They may be most of the project, so a side is read only if it is needed. */
  files(): Promise<SourceFile[]>;
}

/** Undefined if the evidence is not found at the first commit. With `isFar`, only files with the words of its quote count. */
export async function diffOf(
  evidence: FileEvidence,
  [from, to]: [string, string],
  upstream: Upstream,
  isFar = false,
): Promise<Diff | undefined> {
  const { repository, source } = upstream;
  const was = await foundAt(evidence, versionAt(from), upstream);
  if (!was) return undefined;
  const own = new Set((await repository.files(from, evidence.file)).map(({ path }) => path));
  // A file that keeps its name may change its extension, as from JavaScript to TypeScript.
  const marksOf = (path: string): string[] => [`*${posix.extname(path)}`, posix.parse(path).name];
  const marks = new Set([...own].flatMap(marksOf));
  const quoted = isFar ? was.quote.replace(/\w*…\w*/g, '') : '';
  const longest = (quoted.match(/\w+/g) ?? []).sort((a, b) => b.length - a.length).slice(0, 1);
  const changedAt = async (commit: string, other: string): Promise<SourceFile[]> => {
    const [tree, otherTree] = await Promise.all([repository.tree(commit), repository.tree(other)]);
    const changed = [...tree.values()].filter(
      ({ path, id }) => otherTree.get(path)?.id !== id && marksOf(path).some((mark) => marks.has(mark)),
    );
    const likely = longest.length > 0 ? (await filesContaining(repository, longest, changed)).found : changed;
    const opened = await Promise.all(likely.map((entry) => orUnreadable(source.files.open(entry))));
    return opened.flatMap((file) => (file instanceof Unreadable || !hasWords(file, quoted) ? [] : file));
  };
  const side = (commit: string, other: string): ChangedFiles => ({
    version: versionAt(commit),
    files: once(() => changedAt(commit, other)),
  });
  return { upstream, was, own, before: side(from, to), after: side(to, from) };
}

/** The files that have the evidence on one side of the diff, and not on the other. */
export async function onlyIn(
  evidence: FileEvidence,
  side: ChangedFiles,
  other: ChangedFiles,
  upstream: Upstream,
): Promise<SourceFile[]> {
  const has = async ({ path }: SourceFile, { version }: ChangedFiles): Promise<boolean> =>
    (await foundAt({ ...evidence, file: path }, version, upstream)) !== undefined;
  const files = await side.files();
  const only = await Promise.all(files.map(async (file) => (await has(file, side)) && !(await has(file, other))));
  return files.filter((_, index) => only[index]);
}
