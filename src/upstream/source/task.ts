import { TooLarge } from '../../base/errors.js';
import { once } from '../../base/once.js';
import type { Language } from '../../code/language.js';
import type { Parse, Parser } from '../../code/parser.js';
import type { SyntaxNode } from '../../code/syntax.js';
import type { TreeEntry } from '../git/blobs.js';

/** A quiet check opens no file of source, and so does without the adapters of the languages. */
export const languages = once(() => import('../../code/languages.js'));

/**
 * Work that may be done on another thread. A function cannot be sent there, so `src/worker.ts` lists each task, and
 * finds it by its name. The input and the output are plain JSON, and the output follows from the input alone.
 */
export interface Task<Input, Output> {
  name: string;
  run(input: Input, parser: Parser): Promise<Output>;
}

/** A file in one of the languages that are parsed. */
export interface ParsedFile extends TreeEntry {
  text: string;
  language: Language;
  root: SyntaxNode;
  parse: Parse;
}

export type TreeTask<Output, Asked = void> = Task<TreeEntry & { text: string; asked: Asked }, Output>;

/** A task that reads the syntax tree of one file, or of the start of it that `needed` keeps. */
export function treeTask<Output, Asked = void>(
  name: string,
  read: (tree: ParsedFile, asked: Asked) => Output,
  needed = (text: string): string => text,
): TreeTask<Output, Asked> {
  return {
    name,
    async run({ asked, ...file }, parser) {
      const language = (await languages()).languageOf(file.path) as Language;
      const text = needed(file.text);
      return parser.withTree(language, `${file.id} ${text.length}`, text, (root, parse) =>
        read({ ...file, text, language, root, parse }, asked),
      );
    },
  };
}

/** Generated code can nest deeper than the stack, and is then refused. `what` names it in the message. */
export async function withinStack<T>(what: string, work: Promise<T>): Promise<T> {
  try {
    return await work;
  } catch (error) {
    throw error instanceof RangeError ? new TooLarge('source', `${what} nests too deeply to read`) : error;
  }
}
