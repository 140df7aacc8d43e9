import { posix } from 'node:path';
import { orUnreadable, Unreadable } from '../../base/errors.js';
import type { Version } from '../../upstream/git/versions.js';
import type { SourceFile } from '../../upstream/source/files.js';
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
  files: SourceFile[];
}

/** Undefined if the evidence is not found at the first commit. */
export async function diffOf(
  evidence: FileEvidence,
  [from, to]: [string, string],
  upstream: Upstream,
): Promise<Diff | undefined> {
  const { repository, source } = upstream;
  const was = await foundAt(evidence, versionAt(from), upstream);
  if (!was) return undefined;
  const own = new Set((await repository.files(from, evidence.file)).map(({ path }) => path));
  // A file that keeps its name may change its extension, as from JavaScript to TypeScript.
  const marksOf = (path: string): string[] => [`*${posix.extname(path)}`, posix.parse(path).name];
  const marks = new Set([...own].flatMap(marksOf));
  const side = async (commit: string, other: string): Promise<ChangedFiles> => {
    const [tree, otherTree] = await Promise.all([repository.tree(commit), repository.tree(other)]);
    const changed = [...tree.values()].filter(
      ({ path, id }) => otherTree.get(path)?.id !== id && marksOf(path).some((mark) => marks.has(mark)),
    );
    const opened = await Promise.all(changed.map((entry) => orUnreadable(source.files.open(entry))));
    return { version: versionAt(commit), files: opened.flatMap((file) => (file instanceof Unreadable ? [] : file)) };
  };
  return { upstream, was, own, before: await side(from, to), after: await side(to, from) };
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
  const only = await Promise.all(side.files.map(async (file) => (await has(file, side)) && !(await has(file, other))));
  return side.files.filter((_, index) => only[index]);
}
