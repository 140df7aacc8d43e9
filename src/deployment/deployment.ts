import { posix } from 'node:path';
import { Unreadable } from '../base/errors.js';
import { once, remembered } from '../base/once.js';
import type { DataFormat } from '../formats/data/format.js';
import { BrokenFile, parseDocuments } from './documents.js';
import type { Files } from './files.js';
import type { Node } from './node.js';

export const YAML_FILE = /\.ya?ml(\.(j2|jinja2?|gotmpl|tmpl))?$/i;

/** The user's files, each read and parsed once. */
export class Deployment {
  /**
   * An object that another names is looked for in `paths`. The user has `named` some files as one config, or else all
   * of them are a repository.
   */
  constructor(
    readonly files: Files,
    readonly paths: string[],
    readonly named: string[] = [],
  ) {}

  /** Throws `Unreadable`. */
  readonly text = once(
    async (path: string): Promise<string> =>
      (await this.files.read(path)).replace(/^\ufeff/, '').replace(/\r\n?/g, '\n'),
  );

  readonly #worked = new Map<unknown, unknown>();
  readonly #documents = new Map<string, Promise<Node[]>>();

  /** Throws `Unreadable` or `BrokenFile`. */
  documents(file: string, format?: DataFormat): Promise<Node[]> {
    const parse = async (): Promise<Node[]> => parseDocuments(file, await this.text(file), { file, start: 0 }, format);
    return remembered(this.#documents, `${format?.name}\0${file}`, parse);
  }

  /** Works something out about all the files the first time that it is asked for. */
  once<T>(work: (deployment: Deployment) => T): T {
    return remembered(this.#worked, work, () => work(this)) as T;
  }

  /** The documents of each YAML file that holds all these words, and can be read. */
  async having(...words: string[]): Promise<Node[]> {
    const found = (await this.#yamlTexts())
      .filter(({ text }) => words.every((word) => text.includes(word)))
      .map(({ path }) => this.documents(path).catch(orNone));
    return (await Promise.all(found)).flat();
  }

  readonly #yamlTexts = once(async (): Promise<{ path: string; text: string }[]> => {
    const paths = this.paths.filter((path) => YAML_FILE.test(path));
    const texts = paths.map((path) => this.text(path).then((text) => [{ path, text }], orNone));
    return (await Promise.all(texts)).flat();
  });
}

/** The path that a file means by `typed`. */
export function beside(file: string, typed: string): string {
  return posix.isAbsolute(typed) ? posix.normalize(typed) : posix.join(posix.dirname(file), typed);
}

/** Why a file gave nothing, if that is what an error says. Any other error is a bug, and is thrown. */
export function reasonOf(error: unknown): string {
  if (error instanceof Unreadable) return error.message;
  if (error instanceof BrokenFile) return error.message.replace('this', error.line ? `its line ${error.line}` : 'it');
  throw error;
}

/** For a file that is only searched. What is then not found is reported by whoever looked for it. */
export function orNone(error: unknown): [] {
  reasonOf(error);
  return [];
}
