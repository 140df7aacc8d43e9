import { diffLines } from 'diff';
import { LRUCache } from 'lru-cache';
import { orUnreadable, Unreadable } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { firstOfEach, groupBy } from '../../base/lists.js';
import { once, remembered } from '../../base/once.js';
import { folded } from '../../code/names.js';
import { NameSearch, withoutTests } from '../../code/search.js';
import type { TreeEntry } from '../../upstream/git/blobs.js';
import type { Upstream } from '../../upstream/upstream.js';
import { partOf, runningCode } from './code-text.js';

/** Listing what more commits changed would take longer than the rest of an audit. */
const MOST_COMMITS = 20_000;
/** A name that lived only between two samples is found if one of so many latest changes to files of code removed it. */
const RECENT_REVISIONS = 400;
/** How many samples are spread evenly over the history. As many again lie ever closer to its end. */
const SPREAD = 8;
/** No earlier sample is looked at once this much of the earlier code has been read. */
const BUDGET_CHARS = 50_000_000;
const FILES_AT_ONCE = 40;
const MOVES_FOLLOWED = 5;
/** Many an audit needs the history of only a few files. One that fetches more often gets all of it at once. */
const FETCHES_BEFORE_ALL = 2;
/** Past so many, earlier states of files are fetched as they are needed, since few of them are read. */
const MOST_FETCHED = 30_000;
const DEPENDENCY_LIST =
  /(^|\/)((package|composer|deno|vcpkg)\.json|(Cargo|pyproject|libs\.versions)\.toml|setup\.(cfg|py)|requirements[^/]*\.(txt|in)|Pipfile|go\.mod|Gemfile|pom\.xml|build\.(gradle(\.kts)?|sbt)|mix\.exs|pubspec\.yaml|Package\.swift|\.gitmodules)$|\.(gemspec|csproj|cabal)$/;

/** A commit's change to one file. `before` and `after` are ids of blobs, and empty where there is no file. */
interface Revision {
  commit: string;
  /** How many commits come before its own. */
  place: number;
  path: string;
  before: string;
  after: string;
}

/** The same with the texts themselves. Those of code are without its comments and tests. */
export interface Change extends Revision {
  /** The commit added or changed a dependency, to which what it removed may have moved. */
  changesDependencies?: boolean;
}

/** What the files were before a commit, along its first parents. What a clone lacks of it proves nothing, and is no problem. */
export class History {
  /** Many questions are about the same few revisions of one file. */
  readonly #texts = new LRUCache<string, Promise<string | undefined>>({ max: 40 });
  readonly #lines = new LRUCache<string, Set<string>>({ max: 40 });
  readonly #replaced = new Map<string, Map<string, string[]>>();
  readonly #isCode = once((path: string): boolean => partOf(path) === 'code');

  constructor(
    private readonly upstream: Upstream,
    private readonly commit: string,
    isPage: (path: string) => boolean,
  ) {
    for (const isRead of [isPage, (path: string) => this.#isCode(path) || DEPENDENCY_LIST.test(path)]) {
      upstream.repository.blobs.expect(async () => {
        const revisions = [...(await this.#log()).byPath].flatMap(([path, own]) => (isRead(path) ? own : []));
        return revisions.length <= MOST_FETCHED ? revisions.flatMap(({ before }) => before || []) : [];
      }, FETCHES_BEFORE_ALL);
    }
  }

  /** Every change, the oldest first. One walk for all questions costs less than a few walks for single files. */
  readonly #log = once(async (): Promise<{ all: Revision[]; byPath: Map<string, Revision[]> }> => {
    const walk = ['log', '--first-parent', '-m', '--reverse', `--max-count=${MOST_COMMITS}`, '--format=%H'];
    const log = await this.upstream.repository.git([
      ...walk,
      '--raw',
      '-z',
      '--no-abbrev',
      '--no-renames',
      this.commit,
    ]);
    const all: Revision[] = [];
    let [commit, place] = ['', -1];
    const CHANGE = /(?:(\w{40,})\0\n)?:\d+ \d+ (?:0+|(\w+)) (?:0+|(\w+)) \w+\0([^\0]+)\0/g;
    for (const [, head, before = '', after = '', path = ''] of log.matchAll(CHANGE)) {
      if (head) [commit, place] = [head, place + 1];
      all.push({ commit, place, path, before, after });
    }
    return { all, byPath: groupBy(all, ({ path }) => path) };
  });

  /** The changes that one commit made. */
  async changesOf(commit: string): Promise<Revision[]> {
    return (await this.#log()).all.filter((each) => each.commit === commit);
  }

  /** The last commit that deleted a file at or below a path. */
  readonly deletionOf = once(async (path: string): Promise<string | undefined> => {
    const isBelow = (each: Revision): boolean => !each.after && `${each.path}/`.startsWith(`${path}/`);
    return (await this.#log()).all.findLast(isBelow)?.commit;
  });

  /**
   * The changes that took these words out of the code, by their folded form. Searching every state of every file would
   * take minutes, so only some are read, and a file that had a word leads to the change.
   */
  async removals(words: string[]): Promise<Map<string, Change>> {
    const wanted = new Set(words.map(folded));
    const found = new Map<string, Change>();
    let chars = 0;
    for (const revisions of wanted.size > 0 ? await this.#samples() : []) {
      if (wanted.size === 0 || chars > BUDGET_CHARS) break;
      const { homes, read } = await this.#homes(wanted, revisions, 'before');
      chars += read;
      for (const [word, { path, place }] of homes) {
        wanted.delete(word);
        const removal = await this.#removal(word, path, place);
        if (removal) found.set(word, removal);
      }
    }
    return found;
  }

  /** The removal of a word that came into the code with the commit that put it on a page, however briefly it lived. */
  async removalSince(page: string, word: string): Promise<Change | undefined> {
    const added = await this.since(page, (text) => text.includes(word));
    if (!added || added.place === 0) return undefined;
    const home = await this.#homeAfter(word, (await this.changesOf(added.commit)).slice(0, RECENT_REVISIONS));
    return home && this.#removal(word, home.path, added.place + 1);
  }

  /** The change since which something has been true of a file. Only the commits from `start` up to `end` count. */
  async since(path: string, holds: (text: string) => boolean, start = 0, end = Infinity): Promise<Change | undefined> {
    const all = (await this.#log()).byPath.get(path) ?? [];
    const edits = all.filter(({ place }) => start <= place && place < end).reverse();
    await this.upstream.repository.blobs.prefetch(edits.flatMap(({ before }) => before || []));
    const heldBefore = async (index: number): Promise<boolean> =>
      holds((await this.#text({ path, id: edits[index]?.before ?? '' })) ?? '');
    const last = edits.length - 1;
    let [newer, older] = [0, 0];
    // It goes back in ever longer steps, and then bisects. The first edit made the file, so the one after it is the
    // last chance to see something that left early.
    while (older < last && (await heldBefore(older)))
      [newer, older] = [older + 1, older === last - 1 ? last : Math.min(last - 1, older * 2 + 1)];
    while (newer < older) {
      const middle = (newer + older) >> 1;
      if (await heldBefore(middle)) newer = middle + 1;
      else older = middle;
    }
    const edit = edits[newer];
    const [before, after] = await Promise.all([edit?.before, edit?.after].map((id) => id && this.#text({ path, id })));
    if (!edit || before === undefined || after === undefined) return undefined;
    return holds(after) && !holds(before) ? { ...edit, before, after } : undefined;
  }

  /** The lines of a file as it is now, without their indents. */
  readonly linesNow = once(async (path: string): Promise<string[]> => {
    const entry = (await this.upstream.repository.tree(this.commit)).get(path);
    return linesOf((entry && (await this.#text(entry))) ?? '');
  });

  /** The last change before `end` that wrote a line, and the lines that it wrote it over. */
  async rewriteOf(path: string, line: string, end?: number): Promise<(Change & { replaced: string[] }) | undefined> {
    const has = (text: string): boolean =>
      remembered<string, Set<string>>(this.#lines, text, () => new Set(linesOf(text))).has(line);
    const edit = await this.since(path, has, 0, end);
    if (!edit?.before) return undefined;
    const replaced = remembered(this.#replaced, edit.commit + path, () => {
      const runs = diffLines(edit.before, edit.after, { maxEditLength: 1000 }) ?? [];
      const pairs = runs.flatMap(({ removed, value }, index) => {
        const [olds, next] = [removed ? linesOf(value) : [], runs[index + 1]];
        return removed && next?.added ? linesOf(next.value).map((added) => [added, olds] as const) : [];
      });
      return new Map(pairs);
    });
    return { ...edit, replaced: replaced.get(line) ?? [] };
  }

  /** A file's text just after a change to any file. It is empty where the file did not exist. */
  async textAfter({ place }: Change, path: string): Promise<string | undefined> {
    const edit = (await this.#log()).byPath.get(path)?.findLast((each) => each.place <= place);
    return this.#text({ path, id: edit?.after ?? '' });
  }

  /** Follows a word from file to file, where a commit only moved it. */
  async #removal(word: string, path: string, start: number, moves = 0): Promise<Change | undefined> {
    const search = new NameSearch([word]);
    const edit = await this.since(path, (text) => search.in(text).length === 0, start);
    if (!edit || moves === MOVES_FOLLOWED) return undefined;
    const changes = await this.changesOf(edit.commit);
    const next = await this.#homeAfter(word, changes);
    if (next) return this.#removal(word, next.path, edit.place + 1, moves + 1);
    for (const { path: list, before, after } of changes.filter((each) => DEPENDENCY_LIST.test(each.path))) {
      const [was = '', is = ''] = await Promise.all([before, after].map((id) => this.#text({ path: list, id })));
      const had = new Set(was.split('\n'));
      // One line only numbers the project's own release.
      if (is.split('\n').some((line) => !had.has(line) && !/^\s*"?version"?\s*[:=]/.test(line)))
        return { ...edit, changesDependencies: true };
    }
    return edit;
  }

  async #homeAfter(word: string, changes: Revision[]): Promise<Revision | undefined> {
    return (await this.#homes(new Set([word]), changes, 'after')).homes.get(word);
  }

  /** For each of the words, the last of the changes to a file of code that has it on that side. `read` counts characters. */
  async #homes(
    words: Set<string>,
    changes: Revision[],
    side: 'before' | 'after',
  ): Promise<{ homes: Map<string, Revision>; read: number }> {
    const files = changes.flatMap((each) => (each[side] && this.#isCode(each.path) ? { ...each, id: each[side] } : []));
    const search = new NameSearch(words);
    const homes = new Map<string, Revision>();
    let read = 0;
    const { blobs } = this.upstream.repository;
    await blobs.prefetch(files.map(({ id }) => id));
    for (let start = 0; start < files.length; start += FILES_AT_ONCE) {
      const batch = files.slice(start, start + FILES_AT_ONCE);
      for (const [index, bytes] of (await blobs.read(batch, LIMITS.sourceFileBytes)).entries()) {
        // Names are ASCII. Decoding these files and keeping their texts would take far more memory.
        const text = bytes instanceof Unreadable ? '' : withoutTests(bytes.toString('latin1'));
        read += text.length;
        for (const { name } of search.in(text).length > 0 ? search.in(runningCode(text)) : [])
          homes.set(name, batch[index] as Revision);
      }
    }
    return { homes, read };
  }

  /**
   * The recent changes to code, and then for each sampled commit, the newest first, the files as it had them that the
   * next one has otherwise. Samples are counted from the first commit, so that a new commit leaves nearly all the same.
   */
  async #samples(): Promise<Revision[][]> {
    const { all } = await this.#log();
    const code = all.filter(({ path }) => this.#isCode(path));
    const recent = code.filter(({ before }) => before).slice(-RECENT_REVISIONS);
    const last = (all.at(-1)?.place ?? 0) - 1;
    const step = 2 ** Math.max(0, Math.floor(Math.log2((last + 1) / SPREAD)));
    const places = Array.from({ length: last + 1 }, (_, place) => place).filter(
      (place) => place % step === 0 || place === last || last - place < (place & -place),
    );
    const samples = places.map((start, index) => {
      const later = code.filter(({ place }) => start < place && place <= (places[index + 1] ?? Infinity));
      return firstOfEach(later, ({ path }) => path).filter((each) => !recent.includes(each));
    });
    return [recent, ...samples.reverse()];
  }

  async #text(entry: TreeEntry): Promise<string | undefined> {
    if (!entry.id) return '';
    return remembered(this.#texts, entry.id + entry.path, async () => {
      const text = await orUnreadable(this.upstream.source.files.texts.of(entry));
      if (text instanceof Unreadable) return undefined;
      return partOf(entry.path) ? runningCode(text) : text;
    });
  }
}

function linesOf(text: string): string[] {
  return text.split('\n').map((line) => line.trim());
}
