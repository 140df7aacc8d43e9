import { pathPattern } from './path-pattern.js';
import type { Repository } from './repository.js';
import type { Span } from './span.js';

/** A commit that touches some of the files that were asked about. */
export interface Touch {
  commit: string;
  /** Its first parent. A root has none, and nor has the oldest commit of a shallow clone. */
  parent?: string;
  date: string;
  subject: string;
}

const COMMIT = /(?:^|\0)(\w{40,64}) (\w*)[\w ]*\n(\S+)\n([^\0]*)((?:\0\n?:[^\0]+\0[^\0]+)*)/g;
const FILE = /\0\n?:[^\0]+\0([^\0]+)/g;

/**
 * The commits that TO has and FROM lacks, and that touch a file which one of the globs names; oldest first.
 * Following first parents makes a merge count once. A rename is a removal and an addition, which needs no blob.
 */
export async function touchingCommits(repository: Repository, { from, to }: Span, globs: string[]): Promise<Touch[]> {
  const wanted = [...new Set(globs)].map(pathPattern);
  const log = await repository.git([
    ...['log', '-z', '--reverse', '--first-parent', '--diff-merges=first-parent', '--root', '--encoding=UTF-8'],
    ...['--raw', '--no-renames', '--no-follow', '--no-relative', '--format=%H %P%n%cs%n%s'],
    ...[`${from.commit}..${to.commit}`, '--', ...wanted.map(({ base }) => base || '.')],
  ]);
  return [...log.matchAll(COMMIT)].flatMap(([, commit = '', parent, date = '', subject = '', files = '']) => {
    const paths = [...files.matchAll(FILE)].map(([, path = '']) => path);
    const isTouched = wanted.some(({ matches }) => paths.some(matches));
    return isTouched ? { commit, parent: parent || undefined, date, subject } : [];
  });
}
