import { orUnreadable, Unreadable } from '../../base/errors.js';
import { languageOf } from '../../formats/code/languages.js';
import { joined, type View } from '../../formats/code/view.js';
import type { TreeEntry } from '../../upstream/git/blobs.js';
import type { Upstream } from '../../upstream/upstream.js';
import { partOf, withoutAsides, withoutComments } from './parts.js';
import { folded, wordsIn } from './words.js';

const FILES_AT_ONCE = 100;

export interface CodeLine {
  path: string;
  line: number;
  text: string;
}

/** The text of a version's code, without its comments and tests, for searches that are too many to parse files for. */
export class CodeText {
  /** With any of these, what is not found may still be there. */
  readonly failures: Unreadable[] = [];
  readonly #files: { entry: TreeEntry; view: View }[] = [];
  /** Folded: the words of the code, and those of data files and tests too. */
  readonly #ofCode = new Set<string>();
  readonly #ofAll = new Set<string>();

  static async read({ repository, source }: Upstream, commit: string): Promise<CodeText> {
    const entries = [...(await repository.tree(commit)).values()].filter(({ path }) => partOf(path));
    await repository.blobs.prefetch(entries.map(({ id }) => id));
    const code = new CodeText();
    for (let start = 0; start < entries.length; start += FILES_AT_ONCE) {
      const batch = entries.slice(start, start + FILES_AT_ONCE).map(async (entry) => {
        const file = await orUnreadable(source.files.open(entry));
        if (!(file instanceof Unreadable)) code.#add(entry, file.text);
        else if (partOf(entry.path) === 'code') code.failures.push(file);
      });
      await Promise.all(batch);
    }
    code.#files.sort((a, b) => (a.entry.path < b.entry.path ? -1 : 1));
    return code;
  }

  #add(entry: TreeEntry, text: string): void {
    if (text.includes('\0')) return;
    for (const word of wordsIn(partOf(entry.path) === 'data' ? text : withoutComments(text)))
      this.#ofAll.add(folded(word));
    if (partOf(entry.path) !== 'code') return;
    const view = joined(withoutAsides(text), languageOf(entry.path)?.continuation ?? /\\\n[ \t]*/g);
    for (const word of wordsIn(view.text)) this.#ofCode.add(folded(word));
    this.#files.push({ entry, view });
  }

  get isEmpty(): boolean {
    return this.#files.length === 0;
  }

  /** Whether the code has this word, in any case and with any separators. */
  has(word: string): boolean {
    return this.#ofCode.has(folded(word));
  }

  /** Whether any file but the docs has it, be it only a test or a template. */
  mentions(word: string): boolean {
    return this.#ofAll.has(folded(word));
  }

  filesWith(literal: string): (TreeEntry & { text: string })[] {
    return this.#files.flatMap(({ entry, view: { text } }) => (text.includes(literal) ? [{ ...entry, text }] : []));
  }

  *linesWith(literal: string): Generator<CodeLine> {
    for (const { entry, view } of this.#files) {
      const { text } = view;
      for (let at = text.indexOf(literal); at >= 0; ) {
        const start = text.lastIndexOf('\n', at) + 1;
        const end = text.indexOf('\n', at);
        yield {
          path: entry.path,
          text: text.slice(start, end < 0 ? undefined : end).trim(),
          get line(): number {
            return view.lineOf(start);
          },
        };
        at = end < 0 ? end : text.indexOf(literal, end + 1);
      }
    }
  }
}
