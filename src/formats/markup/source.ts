import { posix } from 'node:path';
import { clip } from '../../base/words.js';
import type { Markup } from './markups.js';

/** The programs that build a site from source. Each has its own additions to a markup, and its own heading ids. */
export type Generator = 'antora' | 'docusaurus' | 'hugo' | 'maven' | 'mdbook' | 'mkdocs' | 'sphinx' | 'vitepress';

/** The files that a page may include. Paths are relative to the docs folder, and may start with `../`. */
export interface IncludeFiles {
  /** Names the file's content. Undefined for a file that is not there, or is outside the repository. */
  id(path: string): Promise<string | undefined>;
  read(path: string): Promise<Buffer>;
}

/** How the source of a page is built. */
export interface Build {
  generator?: Generator;
  /** The folder of the generator's config, relative to the docs folder. The default is `..`. */
  project?: string;
  /** Where the generator's config gives a markup to a file whose name has none. */
  markup?: Markup;
  files?: IncludeFiles;
}

/** Each path that a page asked for, with its id, or null where there was no such file. */
export type Includes = Record<string, string | null>;

const MAX_INCLUDE_DEPTH = 8;
/** All that one page includes, so that files which include each other many times cannot fill the memory. */
const MAX_INCLUDED = { files: 2000, bytes: 8 * 1024 * 1024 };

/** Something that only the generator could fill in, such as a macro or a file that is not there. */
export interface Unexpanded {
  line: number;
  written: string;
}

/** One page while it is read. */
export class Source {
  readonly generator?: Generator;
  readonly project: string;
  readonly includes: Includes = {};
  readonly unexpanded: Unexpanded[] = [];
  readonly #files?: IncludeFiles;
  readonly #left = { ...MAX_INCLUDED };

  constructor(
    readonly path: string,
    { generator, project = '..', files }: Build = {},
  ) {
    this.generator = generator;
    this.project = project;
    this.#files = files;
  }

  cannotExpand(line: number, written: string): void {
    this.unexpanded.push({ line, written: clip(written.replace(/\s+/g, ' ').trim(), 80) });
  }

  /** The first of these files that there is. `depth` counts the includes that led to the file which asks. */
  async include(paths: string[], depth: number): Promise<{ path: string; text: string } | undefined> {
    if (!this.#files || depth >= MAX_INCLUDE_DEPTH || this.#left.files-- <= 0 || this.#left.bytes < 0) return undefined;
    for (const path of new Set(paths.map((each) => posix.normalize(each)))) {
      if (posix.isAbsolute(path)) continue;
      this.includes[path] = (await this.#files.id(path)) ?? null;
      if (this.includes[path] === null) continue;
      const bytes = await this.#files.read(path);
      this.#left.bytes -= bytes.length;
      return this.#left.bytes < 0 ? undefined : { path, text: new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n') };
    }
    return undefined;
  }
}
