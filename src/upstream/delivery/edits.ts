import type { Repository } from '../git/repository.js';
import type { Commit } from './history.js';

/** What lies between `base` and `commit`: a commit against its first parent, or all the commits of a rebased PR. */
export interface Span {
  commit: Commit;
  base?: string;
}

/** The blob ids of each changed file, before and after. Undefined where there is no such file. */
export type Edits = Map<string, { before?: string; after?: string; submodule: boolean }>;

/** Tests, docs, release notes and lock files, which a revert or a backport often treats differently from the rest. */
const BESIDE_THE_POINT =
  /(?:^|\/)(?:(?:__)?(?:tests?|testing|testdata|specs?|fixtures|snapshots|playground|docs?|changelog(?:\.d)?|\.changeset|news)(?:__)?\/|test_|(?:changelog|changes|authors)(?:\.(?:txt|rst))?$)|[._-](?:tests?|spec)\.\w+$|\.(?:mdx?|rst|snap|lock|sum)$|-lock\.\w+$/i;

export function spanOf(commit: Commit): Span {
  return { commit, base: commit.parents[0] };
}

export function spanKey({ commit, base }: Span): string {
  return base ? `${commit.id} ${base}` : commit.id;
}

/** The changed files that make the change what it is. */
export function corePaths(edits: Edits): string[] {
  const core = [...edits.keys()].filter((path) => !BESIDE_THE_POINT.test(path));
  return core.length > 0 ? core : [...edits.keys()];
}

export function deletesAll(edits: Edits, others: Edits): boolean {
  return [...others.keys()].every((path) => edits.has(path) && !edits.get(path)?.after);
}

/** What `git diff-tree` prints for each span, in their order. */
export async function diffSpans(repository: Repository, spans: Span[], flags: string[]): Promise<string[]> {
  if (spans.length === 0) return [];
  const args = [
    'diff-tree',
    '--stdin',
    '--always',
    '--root',
    '-r',
    '--no-renames',
    '--ignore-submodules=none',
    ...flags,
  ];
  const output = await repository.git(args, { input: `${spans.map(spanKey).join('\n')}\n` });
  return `\n${output}`.split(/\n[\da-f]{40,64}(?=\n)/).slice(1);
}

/** Compares trees alone, so it needs no blob. */
export async function readEdits(repository: Repository, spans: Span[]): Promise<Edits[]> {
  const blob = (id = ''): string | undefined => (/^0+$/.test(id) ? undefined : id);
  return (await diffSpans(repository, spans, ['--raw'])).map((listing) => {
    const edits: Edits = new Map();
    for (const [, modes = '', before, after, path = ''] of listing.matchAll(
      /^:(\d+ \d+) (\w+) (\w+) \w\t"?([^\n]*?)"?$/gm,
    )) {
      if (before !== after)
        edits.set(path, { before: blob(before), after: blob(after), submodule: modes.includes('160000') });
    }
    return edits;
  });
}
