import { orUnreadable, TooLarge, Unreadable } from '../base/errors.js';
import { BrokenData, type DataDocument, type DataFormat } from '../formats/data/format.js';
import { dataFormatOf } from '../formats/data/formats.js';
import type { TreeEntry } from '../upstream/git/blobs.js';
import { filesContaining } from '../upstream/git/grep.js';
import { notPlainText } from '../upstream/source/plain-text.js';
import type { Query } from '../upstream/source/query.js';
import type { Found } from '../upstream/source/source.js';
import type { Task } from '../upstream/source/task.js';
import type { Upstream } from '../upstream/upstream.js';
import type { Unread } from './unread.js';

/** The files that one reader is given. Its result is remembered by these, so it must read no others. */
export interface Selection {
  /** Where to look for declarations: the files that the watch names, or else the same as `all`. */
  files: TreeEntry[];
  /** Where to follow them to: each file with one of the reader's paths that is not left out. */
  all: TreeEntry[];
  /** The watch's `files`, where it has one. */
  glob?: string;
  /** The watch's `root`: the type that the whole config is read into. */
  root?: string;
  /** The watch's own way to find a setting in the files. */
  match?: string;
  pattern?: string;
  /** Whether the watch names the file as its `schema`. */
  isSchema?: boolean;
}

/** The files that a reader only searched, and in vain. They can change freely, so long as they gain none of the signs. */
export interface Idle {
  paths: string[];
  signs: [source: string, flags: string][];
}

/** `text` stands in for the file's own. A sample need not be valid, as it may be a template. */
type DocumentOptions = { format?: DataFormat; text?: string; isSample?: boolean };

/** One version of the repository, as a settings reader sees it. */
export class Project {
  readonly files: TreeEntry[];
  readonly all: TreeEntry[];
  readonly glob?: string;
  readonly root?: string;
  /** The files that could not be searched, because the clone lacks them. */
  readonly lacking = new Set<TreeEntry>();
  /** Every file that the reader could not see into, by path. The methods below note them, so no reader can forget to. */
  readonly unread = new Map<string, Unread>();

  /** A reader that can tell them sets this, and is then not run again when only such files change. */
  idle?: Idle;

  constructor(
    private readonly upstream: Upstream,
    private readonly commit: string,
    readonly selection: Selection,
  ) {
    this.files = selection.files;
    this.all = selection.all;
    this.glob = selection.glob;
    this.root = selection.root;
  }

  /** Whether the watch named the files, so that a reader need not doubt that they hold settings. */
  get isNamed(): boolean {
    return this.glob !== undefined;
  }

  /** The files whose paths pass the test, or all of those that the watch names. */
  likely(test: (path: string) => boolean): TreeEntry[] {
    return this.isNamed ? this.files : this.files.filter(({ path }) => test(path));
  }

  /** Those of the files that hold any of these exact strings, and are no tests. Git searches them. */
  async containing(strings: string[], among = this.files): Promise<TreeEntry[]> {
    const { found, unread } = await filesContaining(this.upstream.repository, strings, among);
    for (const file of unread) {
      this.lacking.add(file);
      this.#note(file, `the clone lacks the content of ${file.path}`);
    }
    const searched = strings.length > 0 ? among.filter((file) => !this.lacking.has(file)) : [];
    for (const file of await notPlainText(this.upstream.repository, searched)) {
      const text = await orUnreadable(this.text(file));
      if (text instanceof Unreadable) this.passOver(file, text);
      else if (!found.includes(file) && strings.some((each) => text.includes(each))) found.push(file);
    }
    return this.withoutTests(found);
  }

  /** What a query finds in the files. */
  async search(query: Query): Promise<Found[]> {
    const { found, failures } = await this.upstream.source.search(this.commit, this.files, query);
    if (failures[0]) throw failures[0];
    return found;
  }

  /** Leaves out the files that only another file shows to be tests, as Rust's `#[cfg(test)] mod` does. */
  async withoutTests(files: TreeEntry[]): Promise<TreeEntry[]> {
    const { source } = this.upstream;
    await source.prefetch(this.commit, files);
    const isTest = await Promise.all(files.map(({ path }) => source.tests.isTest(this.commit, path)));
    return files.filter((_, index) => !isTest[index]);
  }

  /** Files that are asked for at about the same time are read together. */
  async text(file: TreeEntry): Promise<string> {
    const opened = await orUnreadable(this.upstream.source.files.texts.shipped(file));
    if (!(opened instanceof Unreadable)) return opened;
    this.#note(file, opened.message, { isText: opened instanceof TooLarge });
    throw opened;
  }

  /** The documents of a data file. One with a syntax error has none. */
  async documents(file: TreeEntry, asked: DocumentOptions = {}): Promise<DataDocument[]> {
    const { format = dataFormatOf(file.path), text, isSample } = asked;
    try {
      return (await format?.parse(text ?? (await this.text(file)), { lastWins: true, noLoops: true })) ?? [];
    } catch (error) {
      if (!(error instanceof BrokenData)) throw error;
      const cause = `${file.path} is not valid ${format?.name}: ${error.message}`;
      this.#note(file, cause, { isText: true, isLikely: !isSample });
      return [];
    }
  }

  /** Does a task whose input has so many characters, on another thread if that is worth it. */
  run<Input, Output>(task: Task<Input, Output>, input: Input, chars: number): Promise<Output> {
    return this.upstream.source.files.tasks.run(task, input, chars);
  }

  /** The reader goes on without the file, unless the watch names it. */
  passOver(file: TreeEntry, cause: Unreadable, isLikely = true): undefined {
    if (isLikely && this.isNamed && this.files.includes(file)) throw cause;
    this.#note(file, cause.message, { isText: cause instanceof TooLarge, isLikely });
    return undefined;
  }

  #note({ path, id }: TreeEntry, cause: string, details: Partial<Unread> = {}): void {
    this.unread.set(path, { path, id, cause, isLikely: true, ...details });
  }
}
