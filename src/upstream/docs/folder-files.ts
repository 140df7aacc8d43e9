import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf, messageOf, Unreadable } from '../../base/errors.js';
import { inMiB, LIMITS } from '../../base/limits.js';
import type { Content, ContentParser } from '../../formats/markup/content.js';
import type { Cache } from '../cache.js';
import type { DocsFiles } from './file-edition.js';
import { isPageLink } from './paths.js';

/** Docs in a folder. Files are read one at a time, so that a large site cannot use up the file handles. */
export class FolderFiles implements DocsFiles {
  constructor(
    readonly name: string,
    private readonly folder: string,
    private readonly parser: ContentParser,
    private readonly cache: Cache,
  ) {}

  async has(path: string): Promise<boolean> {
    return this.#look(path, (file) => statSync(file).isFile()) ?? false;
  }

  async paths(): Promise<string[]> {
    const below = (folder: string): string[] =>
      (this.#look(folder, (file) => readdirSync(file, { withFileTypes: true })) ?? []).flatMap((entry) => {
        const path = folder + entry.name;
        if (!entry.isDirectory()) return [path];
        return isPageLink(`${path}/`) ? below(`${path}/`) : [];
      });
    return below('');
  }

  async content(path: string): Promise<Content> {
    const size = this.#look(path, (file) => statSync(file).size) ?? 0;
    if (size > LIMITS.pageBytes) {
      throw new Unreadable('docs', `${path} in ${this.name} is over the limit of ${inMiB(LIMITS.pageBytes)}`);
    }
    const bytes = this.#look(path, (file) => readFileSync(file)) ?? Buffer.alloc(0);
    const { digest, content } = this.parser.prepare({ path, bytes });
    return this.cache.memo('pages', digest, content);
  }

  /** As typed, so that a snapshot is the same on every machine. */
  async url(path: string): Promise<string> {
    return `${this.name.replace(/[\\/]+$/, '')}/${path}`;
  }

  /** Undefined when the path is not there. Any other failure says nothing about that. */
  #look<T>(path: string, read: (file: string) => T): T | undefined {
    try {
      return read(join(this.folder, path));
    } catch (error) {
      const code = codeOf(error) ?? messageOf(error);
      if (code === 'ENOENT' || code === 'ENOTDIR') return undefined;
      throw new Unreadable('docs', `${path || '.'} in ${this.name} could not be read (${code})`);
    }
  }
}
