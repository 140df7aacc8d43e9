import type { SgNode } from '@ast-grep/napi';
import { once } from '../../base/once.js';
import type { Language } from '../../formats/code/language.js';
import { languageOf } from '../../formats/code/languages.js';
import { type Outline, outlineOf } from '../../formats/code/outline.js';
import { type Parse, Parser } from '../../formats/code/parser.js';
import type { DataDocument, DataFormat } from '../../formats/data/format.js';
import type { Cache } from '../cache.js';
import type { Blobs, TreeEntry } from '../git/blobs.js';
import { Texts } from './texts.js';

const DATA_FILES_KEPT = 6;

export interface SourceFile extends TreeEntry {
  text: string;
  /** Undefined for plain text. */
  language?: Language;
}

/** Reads and parses files, and remembers what they said by the id of their content. */
export class Files {
  readonly #texts: Texts;
  readonly #parser = new Parser();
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
    slot.outline ??= this.cache.memo('outline', [file.id, language.name], () =>
      this.withTree(file, language, (root) => outlineOf(language, root, file.text)),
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

  withTree<T>(file: SourceFile, language: Language, read: (root: SgNode, parse: Parse) => T): Promise<T> {
    return this.#parser.withTree(language, file.id, file.text, read);
  }
}
