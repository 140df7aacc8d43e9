import { LRUCache } from 'lru-cache';
import { remembered } from '../../base/once.js';
import type { Language } from '../../code/language.js';
import { type Outline, parsedOf } from '../../code/outline.js';
import { type ParsedSlice, type Slice, slicesOf, spansIn } from '../../code/slices.js';
import type { DataDocument, DataFormat } from '../../formats/data/format.js';
import type { Span } from '../../formats/lines.js';
import type { Cache } from '../cache.js';
import type { Blobs, TreeEntry } from '../git/blobs.js';
import { languages, type TreeTask, treeTask, withinStack } from './task.js';
import { Tasks } from './tasks.js';
import { Texts } from './texts.js';

const DATA_FILES_KEPT = 6;

export const OUTLINE = treeTask('outline', ({ language, root }) => parsedOf(language, root));

export interface SourceFile extends TreeEntry {
  text: string;
  /** Undefined for plain text. */
  language?: Language;
}

/** A slice as a file of its own. One that is the whole file keeps its id, and so shares its tree with other tasks. */
export function sliceFile(file: SourceFile, { start, end }: Slice): SourceFile {
  return end - start === file.text.length
    ? file
    : { ...file, id: `${file.id} ${start}`, text: file.text.slice(start, end) };
}

/** Reads and parses files, and remembers what they said by the id of their content. */
export class Files {
  readonly tasks = new Tasks();
  readonly texts: Texts;
  readonly #documents = new LRUCache<string, Promise<DataDocument[]>>({ max: DATA_FILES_KEPT });
  readonly #outlines = new Map<string, Promise<Outline>>();
  readonly #slices = new Map<string, Promise<ParsedSlice[]>>();

  constructor(
    blobs: Blobs,
    private readonly cache: Cache,
  ) {
    this.texts = new Texts(blobs);
  }

  async open(entry: TreeEntry): Promise<SourceFile> {
    return { ...entry, text: await this.texts.of(entry), language: (await languages()).languageOf(entry.path) };
  }

  outline(file: SourceFile, language: Language): Promise<Outline> {
    const key = `${language.name} ${file.id}`;
    return remembered(
      this.#outlines,
      key,
      async () =>
        language.outline?.(file.text) ?? {
          comments: spansIn(await this.slices(file, language), 'comments'),
          tests: [],
          inclusions: [],
        },
    );
  }

  /** What the parser does not understand. */
  async errors(file: SourceFile, language: Language): Promise<Span[]> {
    return spansIn(await this.slices(file, language), 'errors');
  }

  /** The parts in which a file is parsed. Only a very large file has more than one. */
  slices(file: SourceFile, language: Language): Promise<ParsedSlice[]> {
    const parsed = async (slice: Slice): Promise<ParsedSlice> => {
      const part = sliceFile(file, slice);
      const key = [part.id, language.name];
      return { ...slice, ...(await this.cache.memo(OUTLINE.name, key, () => this.withTree(part, OUTLINE, undefined))) };
    };
    return remembered(this.#slices, `${language.name} ${file.id}`, async () => {
      const slices = await Promise.all(slicesOf(file.text).map(parsed));
      const isCutWrongly = slices.length > 1 && slices.some(({ errors }) => errors.length > 0);
      return isCutWrongly ? [await parsed({ start: 0, end: file.text.length, linesBefore: 0 })] : slices;
    });
  }

  /** Many claims can read one data file, so the last few stay parsed. Throws `BrokenData`. */
  documents({ id, text }: SourceFile, format: DataFormat, sought: string): Promise<DataDocument[]> {
    const parse = (): Promise<DataDocument[]> => format.parse(text, { asText: true, sought });
    if (format.entriesStandAlone) return parse();
    const key = `${format.name} ${id}`;
    const documents = this.#documents.get(key) ?? parse();
    this.#documents.set(key, documents);
    return documents;
  }

  /** The file must have a language. */
  withTree<T, Asked>({ id, path, text }: SourceFile, task: TreeTask<T, Asked>, asked: Asked): Promise<T> {
    return withinStack(path, this.tasks.run(task, { id, path, text, asked }, text.length, id));
  }
}
