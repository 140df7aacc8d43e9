import { posix } from 'node:path';
import { append } from '../base/lists.js';
import { once, remembered } from '../base/once.js';
import { escapeRegExp } from '../base/text-search.js';
import { File } from './declaration.js';
import type { Language, Modules } from './language.js';
import type { Parse } from './parser.js';

/** The text is left out for a file that has not been fetched. */
export type Texts = [path: string, text?: string][];

/** An assignment in the text. `field` is empty where the whole variable is assigned. */
interface Write {
  field: string;
  offset: number;
}

const ASSIGNMENTS = /[\n{;)][ \t]*(\w+)(?:\.(\w+)[\w.]*)?(?:(?:, \w+)* ?[-+*|?]{0,2}=(?![=>])|\+\+|--)/g;

/** The files of one language in a repository. */
export class Program {
  readonly files: File[] = [];
  readonly modules: Modules;
  /** The files that were needed and passed over, with the reason. */
  readonly unread = new Map<string, 'large' | 'deep' | 'absent'>();
  /** Every sign that some file was searched for. */
  readonly sought = new Set<RegExp>();
  readonly #byFolder = new Map<string, File[]>();
  readonly #byStem = new Map<string, File[]>();
  readonly #writes = new Map<File, Map<string, Write[]>>();

  /** `languageOf` tells dialects apart, such as TypeScript and JavaScript. Files past `maxChars` are not parsed. */
  constructor(
    texts: Texts,
    readonly language: Language,
    readonly parse: Parse,
    languageOf: (path: string) => Language | undefined = () => language,
    private readonly maxChars = Number.POSITIVE_INFINITY,
  ) {
    for (const [path, text] of texts) {
      const file = new File(path, text, languageOf(path) ?? language, this);
      const { name } = posix.parse(path);
      append(this.#byStem, name, file);
      append(this.#byStem, `${posix.basename(file.folder)}/${name}`, file);
      if (language.manifests?.test(path)) continue;
      this.files.push(file);
      append(this.#byFolder, file.folder, file);
    }
    this.modules = language.modules(this);
  }

  inFolder(folder: string): File[] {
    return this.#byFolder.get(folder) ?? [];
  }

  /** The files and manifests whose name, without its extension, is this. The folder may stand before it: `a/index`. */
  withStem(stem: string): File[] {
    return this.#byStem.get(stem) ?? [];
  }

  /** The files that may use what this one declares. */
  seeing(file: File): File[] {
    if (this.modules.seeing) return this.modules.seeing(file);
    const { name } = posix.parse(file.path);
    const known = /^(index|__init__|mod|lib)$/.test(name) ? posix.basename(file.folder) : name;
    return [...new Set([file, ...this.#mentioning(known)])];
  }

  readonly #mentioning = once((name: string): File[] => {
    const sign = new RegExp(escapeRegExp(name));
    return this.files.filter((file) => file.has(sign));
  });

  /** Whether the text of any file matches. */
  mentions(pattern: RegExp): boolean {
    return this.#mentions(pattern.source);
  }

  readonly #mentions = once((source: string): boolean => {
    const pattern = new RegExp(source);
    return this.files.some((file) => file.has(pattern));
  });

  /** Where the text of a file assigns to a variable or to one of its fields. */
  writesTo(file: File, name: string): Write[] {
    const writes = remembered(this.#writes, file, () => {
      const found = new Map<string, Write[]>();
      const matches = file.text.matchAll(this.language.assignments ?? ASSIGNMENTS);
      for (const { 0: all, 1: target = '', 2: field = '', index } of matches) {
        append(found, target, { field, offset: index + all.length - 1 });
      }
      return found;
    });
    return writes.get(name) ?? [];
  }

  mayParse(file: File): boolean {
    if (file.text.length > this.maxChars) this.unread.set(file.path, 'large');
    return file.text.length <= this.maxChars;
  }

  /** Generated code can nest deeper than the stack. The file is then named as unread, and the rest goes on. */
  withinStack<T>(file: File, work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      this.unread.set(file.path, 'deep');
      return undefined;
    }
  }
}

/** Of several files that fit an import, the one that is nearest to the importer. */
export function nearestTo({ path }: File, files: File[]): File[] {
  const shared = (other: File): number => {
    const index = [...other.path].findIndex((letter, place) => letter !== path[place]);
    return index < 0 ? path.length : index;
  };
  return files.length > 1 ? files.toSorted((a, b) => shared(b) - shared(a)).slice(0, 1) : files;
}
