import { orUnreadable, Unreadable } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { once } from '../../base/once.js';
import type { TreeEntry } from '../git/blobs.js';
import type { Repository } from '../git/repository.js';
import type { Diffs } from './diffs.js';
import { corePaths, type Span, spanKey } from './edits.js';
import { HALF, MEANINGFUL, NEARLY_ALL } from './likeness.js';
import type { Patch } from './patch.js';
import { isWorded, squeezed } from './tally.js';

/** What a version's files show of a change. They are `unclear` where they have neither its old lines nor its new ones. */
export type InFiles = 'present' | 'absent' | 'unclear' | 'unread';

export interface ChangeAt {
  change: Span;
  tip: string;
}

/** For each line, whether the version has it. */
interface Sought {
  added: [string, boolean][];
  removed: [string, boolean][];
  context: [string, boolean][];
}

/** One file of a change, with the ids of its blobs. */
interface Changed {
  before?: string;
  after?: string;
  /** Its blob in the version. */
  now?: string;
  submodule?: boolean;
  /** Undefined where the clone lacks the patch. */
  lines?: Lines;
}

/** The worded lines of one file's patch. */
interface Lines {
  changed: string[];
  context: string[];
  /** Those of them that a blob has. */
  foundIn(id: string | undefined): Promise<Set<string>>;
}

/** Looks for changes in the files of versions, which is the proof that a version lacks one. */
export async function lookInFiles(repository: Repository, diffs: Diffs, questions: ChangeAt[]): Promise<InFiles[]> {
  await diffs.load(questions.map(({ change }) => change));
  const asked = await Promise.all(
    questions.map(async ({ change, tip }) => ({ change, tree: await repository.tree(tip) })),
  );
  const read = repository.blobs.reader(LIMITS.sourceFileBytes);
  // A change is looked for at several versions, and its own two sides are searched once for all of them.
  const known = once((_span: string, _path: string): { lines?: Lines } => ({}));
  const changes = await diffs.withPatches(
    asked,
    ({ change }) => [change],
    ({ change, tree }, patchOf) => {
      const [edits, patch] = [diffs.edits(change), patchOf(change)];
      return corePaths(edits).map((path): Changed => {
        const slot = known(spanKey(change), path);
        slot.lines ??= patch && linesOf(patch, path, read);
        return { ...edits.get(path), now: tree.get(path)?.id, lines: slot.lines };
      });
    },
  );
  await repository.blobs.prefetch(changes.flat().flatMap(({ now }) => now ?? []));

  const answers: InFiles[] = [];
  for (const files of changes) {
    if (files.every(({ now, before }) => now === before)) answers.push('absent');
    else if (files.some(({ submodule }) => submodule)) answers.push('unclear');
    else if (files.every(({ now, after }) => now === after)) answers.push('present');
    else {
      const sought = await orUnreadable(Promise.all(files.map(soughtIn)));
      answers.push(sought instanceof Unreadable ? 'unread' : inFilesOf(sought));
    }
  }
  return answers;
}

function linesOf(patch: Patch, path: string, read: (entry: TreeEntry) => Promise<Buffer>): Lines {
  const changed = [...patch.lines([path]).keys()].filter(isWorded);
  const context = [...patch.context(path)].filter(isWorded);
  const foundIn = once(
    async (id: string | undefined): Promise<Set<string>> =>
      id ? linesFoundIn(await read({ path, id }), new Set([...changed, ...context])) : new Set(),
  );
  return { changed, context, foundIn };
}

/** A line counts as added or removed only if the other side of the change has it nowhere in the file. */
async function soughtIn({ lines, ...ids }: Changed): Promise<Sought> {
  if (!lines) throw new Unreadable('git', 'the clone lacks the content of the change');
  const { changed, context, foundIn } = lines;
  const [before, after, now] = await Promise.all([foundIn(ids.before), foundIn(ids.after), foundIn(ids.now)]);
  const seek = (some: string[]): [string, boolean][] => some.map((line) => [line, now.has(line)]);
  return {
    added: seek(changed.filter((line) => after.has(line) && !before.has(line))),
    removed: seek(changed.filter((line) => before.has(line) && !after.has(line))),
    context: seek(context),
  };
}

function inFilesOf(files: Sought[]): InFiles {
  const all = (kind: keyof Sought): [string, boolean][] => files.flatMap((file) => file[kind]);
  /** Undefined where there are no such lines. */
  const shareThere = (kind: keyof Sought): number | undefined =>
    all(kind).length > 0 ? all(kind).filter(([, isThere]) => isThere).length / all(kind).length : undefined;
  const [added, removed, context] = [shareThere('added'), shareThere('removed'), shareThere('context')];
  if (added === undefined && removed === undefined) return 'unclear';
  if ((added ?? 0) < HALF && (removed ?? context ?? 1) >= HALF) return 'absent';
  const isDone = (added ?? 1) >= NEARLY_ALL && 1 - (removed ?? 0) >= NEARLY_ALL;
  const length = all('added').reduce((sum, [line]) => sum + line.length, 0);
  return isDone && (length >= MEANINGFUL || (removed !== undefined && (context ?? 0) >= HALF)) ? 'present' : 'unclear';
}

const LINE_FEED = 10;

/** Those of the squeezed `lines` that a file has. A change is small and its files are large, so few lines are decoded. */
export function linesFoundIn(content: Buffer, lines: Set<string>): Set<string> {
  const hashes = new Set([...lines].map((line) => Buffer.from(line)).map((bytes) => hashOf(bytes, 0, bytes.length)));
  const found = new Set<string>();
  for (let start = 0, end = 0; start < content.length; start = end + 1) {
    end = content.indexOf(LINE_FEED, start);
    if (end < 0) end = content.length;
    if (!hashes.has(hashOf(content, start, end))) continue;
    const line = squeezed(content.toString('utf8', start, end));
    if (lines.has(line)) found.add(line);
  }
  return found;
}

/** Only visible ASCII counts, which squeezing leaves as it is. */
function hashOf(bytes: Buffer, start: number, end: number): number {
  let hash = 0;
  for (let at = start; at < end; at++) {
    const byte = bytes[at] as number;
    if (byte > 32 && byte < 127) hash = (hash * 31 + byte) & 0xffffff;
  }
  return hash;
}
