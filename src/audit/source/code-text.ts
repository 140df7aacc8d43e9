import type { Unreadable } from '../../base/errors.js';
import { once } from '../../base/once.js';
import { clip } from '../../base/words.js';
import { languageOf } from '../../code/languages.js';
import { isCode, kindOfPath } from '../../code/paths.js';
import { NameIndex, withoutCommentLines, withoutTests } from '../../code/search.js';
import { joined, type View } from '../../code/view.js';
import { markupOf } from '../../formats/markup/markups.js';
import type { Citation } from '../../settings/setting.js';
import type { TreeEntry } from '../../upstream/git/blobs.js';
import { inBatches } from '../../upstream/source/in-batches.js';
import type { Upstream } from '../../upstream/upstream.js';

const NO_TEXT =
  /\.(png|jpe?g|gif|webp|avif|ico|icns|svg|pdf|woff2?|ttf|otf|eot|zip|gz|tgz|xz|bz2|zst|tar|jar|whl|wasm|so|dll|exe|bin|mp[34]|webm|mov|wav|ogg|tiff?|psd|po|mo|xlf|map|snap|lock|sum|csv|db|sqlite3?)$|\.min\.\w+$|-lock\.\w+$|(^|\/)node_modules\//i;
const PROSE =
  /(^|\/)(docs?|documentation|website|book|man|changelog[^/]*)\/|(^|\/)(change|news|history|readme|release)[^/]*$|\.(txt|html?|\d)$/i;

/**
 * What a file is to the audit: the program's `code`, `data` such as a template, schema or build file, or code that
 * is `unshipped`, such as a test. Docs, and files that are no text, are none of these.
 */
export function partOf(path: string): 'code' | 'data' | 'unshipped' | undefined {
  if (NO_TEXT.test(path) || markupOf(path)) return undefined;
  const isUnshipped = ['test', 'vendored', 'example'].includes(kindOfPath(path)) && !/(^|\/)contrib\//.test(path);
  // A program's messages can stand in files of their own.
  if (isCode(path) || /\.(ftl|properties)$/.test(path))
    return isUnshipped || /^(docs?|website)\//.test(path) ? 'unshipped' : 'code';
  return isUnshipped || (PROSE.test(path) && !/CMakeLists/.test(path)) ? undefined : 'data';
}

/** A file's text with its lines of comment and its tests emptied. */
export function runningCode(text: string): string {
  return withoutCommentLines(withoutTests(text));
}

export type CodeFile = TreeEntry & View;

/** The running code of a version with an index of its words, for questions that are too many to parse files for. */
export class CodeText {
  /** With any of these, what is not found may still be there. */
  readonly failures: Unreadable[] = [];
  readonly files: CodeFile[] = [];
  readonly #running = new NameIndex<CodeFile>();
  /** Files of data, and tests. */
  readonly #others = new NameIndex<true>();

  static async read(upstream: Upstream, commit: string): Promise<CodeText> {
    const entries = [...(await upstream.repository.tree(commit)).values()].filter(({ path }) => partOf(path));
    const code = new CodeText();
    for await (const [entry, text] of inBatches(upstream, entries)) {
      if (typeof text === 'string') code.#add(entry, text);
      else if (partOf(entry.path) === 'code') code.failures.push(text);
    }
    return code;
  }

  #add(entry: TreeEntry, text: string): void {
    if (text.includes('\0')) return;
    const part = partOf(entry.path);
    const shipped = part === 'code' ? withoutTests(text) : '';
    if (shipped !== text) this.#others.add(part === 'data' ? text : withoutCommentLines(text), true);
    if (part !== 'code') return;
    const continuation = languageOf(entry.path)?.continuation ?? /\\\n[ \t]*/g;
    const file = { ...entry, ...joined(withoutCommentLines(shipped), continuation) };
    this.#running.add(file.text, file);
    this.files.push(file);
  }

  /** The files that have this word, in any case and with any separators. */
  filesNaming(word: string): CodeFile[] {
    return this.#running.having(word);
  }

  readonly has = once((word: string): boolean => this.filesNaming(word).length > 0);

  /** Whether any file but the docs has it, be it only a test or a template. */
  mentions(word: string): boolean {
    return this.has(word) || this.#others.having(word).length > 0;
  }

  readonly hasLiteral = once((literal: string): boolean =>
    this.#mayHave(literal).some(({ text }) => text.includes(literal)),
  );

  /** Whether the word is a string of its own. */
  hasString(word: string): boolean {
    return [`"${word}"`, `'${word}'`, `"${word},`].some((each) => this.hasLiteral(each));
  }

  /** The files that have this very text. Its words must be whole there, unless they end in a separator. */
  readonly filesWith = once((literal: string): CodeFile[] =>
    this.#mayHave(literal).filter(({ text }) => text.includes(literal)),
  );

  #mayHave(literal: string): CodeFile[] {
    const words = literal.match(/(?<!\w-?)[A-Za-z][\w-]*[A-Za-z\d](?![\w-])/g) ?? [];
    return words.map((word) => this.filesNaming(word)).sort((a, b) => a.length - b.length)[0] ?? this.files;
  }

  /** The first line that has this very text. */
  lineWith(literal: string): Citation | undefined {
    const [file] = this.filesWith(literal);
    return file && lineAt(file, file.text.indexOf(literal));
  }
}

export function lineAt({ path, text, lineOf }: CodeFile, offset: number): Citation {
  const [start, end] = [text.lastIndexOf('\n', offset) + 1, text.indexOf('\n', offset)];
  return { path, line: lineOf(start), quote: clip(text.slice(start, end < 0 ? undefined : end).trim()) };
}
