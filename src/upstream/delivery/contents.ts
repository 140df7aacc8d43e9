import { orUnreadable, Unreadable } from '../../base/errors.js';
import type { Repository } from '../git/repository.js';
import { Texts } from '../source/texts.js';
import type { Diffs } from './diffs.js';
import { corePaths, type Span } from './edits.js';
import { HALF, MEANINGFUL, NEARLY_ALL } from './likeness.js';
import { isWorded, squeezed } from './tally.js';

/** What a version's files show of a change. They are `unclear` where they have neither its old lines nor its new ones. */
export type Showing = 'present' | 'absent' | 'unclear' | 'unread';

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

/** Looks for changes in the files of versions, which is the proof that a version lacks one. */
export async function showings(repository: Repository, diffs: Diffs, questions: ChangeAt[]): Promise<Showing[]> {
  await diffs.load(questions.map(({ change }) => change));
  const contexts = await diffs.withPatches(
    questions,
    ({ change }) => [change],
    ({ change }, patchOf) =>
      new Map(corePaths(diffs.edits(change)).map((path) => [path, patchOf(change)?.context(path)])),
  );
  const files = await Promise.all(
    questions.map(async ({ change, tip }) => {
      const [edits, tree] = [diffs.edits(change), await repository.tree(tip)];
      return corePaths(edits).map((path) => ({ path, ...edits.get(path), now: tree.get(path)?.id }));
    }),
  );
  await repository.blobs.prefetch(files.flat().flatMap(({ now }) => now ?? []));
  const texts = new Texts(repository.blobs);
  const linesOf = async (path: string, id: string | undefined): Promise<Set<string>> =>
    new Set(id ? squeezed(await texts.of({ path, id })).split('\n') : []);
  // A change is looked for at several versions in a row, so the files of the last question are kept.
  let kept = new Map<string | undefined, Promise<Set<string>>>();

  const answers: Showing[] = [];
  for (const [index, own] of files.entries()) {
    if (own.every(({ now, before }) => now === before)) answers.push('absent');
    else if (own.some(({ submodule }) => submodule)) answers.push('unclear');
    else if (own.every(({ now, after }) => now === after)) answers.push('present');
    else {
      const earlier = kept;
      kept = new Map();
      const sought = own.map(async ({ path, ...ids }): Promise<Sought> => {
        const read = (id: string | undefined): Promise<Set<string>> => {
          const lines = kept.get(id) ?? earlier.get(id) ?? linesOf(path, id);
          kept.set(id, lines);
          return lines;
        };
        const [before, after, now] = await Promise.all([read(ids.before), read(ids.after), read(ids.now)]);
        const seek = (lines: string[]): [string, boolean][] =>
          lines.filter(isWorded).map((line) => [line, now.has(line)]);
        return {
          added: seek([...after].filter((line) => !before.has(line))),
          removed: seek([...before].filter((line) => !after.has(line))),
          context: seek([...(contexts[index]?.get(path) ?? [])]),
        };
      });
      const read = await orUnreadable(Promise.all(sought));
      answers.push(read instanceof Unreadable ? 'unread' : showingOf(read));
    }
  }
  return answers;
}

function showingOf(files: Sought[]): Showing {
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
