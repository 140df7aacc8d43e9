import { once } from '../../base/once.js';
import type { Language } from '../../formats/code/language.js';
import { languageOf } from '../../formats/code/languages.js';
import { type Outline, outlineOf } from '../../formats/code/outline.js';
import type { DataDocument, DataFormat } from '../../formats/data/format.js';
import type { Cache } from '../cache.js';
import type { Blobs, TreeEntry } from '../git/blobs.js';
import { type TreeTask, treeTask, withinStack } from './task.js';
import { Tasks } from './tasks.js';
import { Texts } from './texts.js';

const DATA_FILES_KEPT = 6;

export const OUTLINE = treeTask('outline', ({ language, root, text }) => outlineOf(language, root, text));

export interface SourceFile extends TreeEntry {
  text: string;
  /** Undefined for plain text. */
  language?: Language;
}

/** Reads and parses files, and remembers what they said by the id of their content. */
export class Files {
  readonly tasks = new Tasks();
  readonly #texts: Texts;
  readonly #documents = new Map<string, Promise<DataDocument[]>>();
  readonly #outlines = once((_id: string, _language: string): { outline?: Promise<Outline> } => ({}));

  constructor(
    blobs: Blobs,
    private readonly cache: Cache,
  ) {
    this.#texts = new Texts(blobs);
  }

  async open(entry: TreeEntry): Promise<SourceFile> {
    return { ...entry, text: await this.#texts.of(entry), language: languageOf(entry.path) };
  }

  outline(file: SourceFile, language: Language): Promise<Outline> {
    const slot = this.#outlines(file.id, language.name);
    slot.outline ??= this.cache.memo(OUTLINE.name, [file.id, language.name], () =>
      this.withTree(file, OUTLINE, undefined),
    );
    return slot.outline;
  }

  /** Many claims can read one data file, so the last few stay parsed. Throws `BrokenData`. */
  documents({ id, text }: SourceFile, format: DataFormat, sought: string): Promise<DataDocument[]> {
    const parse = (): Promise<DataDocument[]> => format.parse(text, { asText: true, sought });
    if (format.entriesStandAlone) return parse();
    const key = `${format.name} ${id}`;
    const documents = this.#documents.get(key) ?? parse();
    this.#documents.set(key, documents);
    for (const oldest of [...this.#documents.keys()].slice(0, -DATA_FILES_KEPT)) this.#documents.delete(oldest);
    return documents;
  }

  /** The file must have a language. */
  withTree<T, Asked>({ id, path, text }: SourceFile, task: TreeTask<T, Asked>, asked: Asked): Promise<T> {
    return withinStack(path, this.tasks.run(task, { id, path, text, asked }, text.length, id));
  }
}
