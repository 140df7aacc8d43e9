import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, join, posix, relative, resolve, sep } from 'node:path';
import { sha256 } from '../../../base/digest.js';
import { codeOf, messageOf, Unreadable } from '../../../base/errors.js';
import { inMiB, LIMITS } from '../../../base/limits.js';
import { once } from '../../../base/once.js';
import type { DocsFiles, Layout } from '../layout.js';
import { isPageLink } from '../paths.js';

/** How far above the docs a generator's config is looked for. */
const CONFIG_LEVELS = ['..', '../..'];
const CONFIG_FOLDERS = ['.', '.vitepress', 'config/_default'];

/** Docs in a folder. Files are read one at a time, so that a large site cannot use up the file handles. */
export class FolderFiles implements DocsFiles {
  /** `checkout` is the watched repository, where that is a folder too. */
  constructor(
    readonly name: string,
    private readonly folder: string,
    private readonly checkout?: string,
  ) {}

  async has(path: string): Promise<boolean> {
    return this.#look(path, (file) => statSync(file, { throwIfNoEntry: false })?.isFile()) ?? false;
  }

  /** An include may reach as far as the checkout or the generator's project, and no further into the user's files. */
  async id(path: string): Promise<string | undefined> {
    if (!(await this.has(path))) return undefined;
    const file = realpathSync(join(this.folder, path));
    const isWithin = (folder: string | undefined): boolean => folder !== undefined && holds(folder, file);
    const isOurs = isWithin(this.folder) || (await this.#roots()).some(isWithin);
    return isOurs ? sha256(await this.read(path)) : undefined;
  }

  async read(path: string): Promise<Buffer> {
    const size = this.#look(path, (file) => statSync(file).size) ?? 0;
    if (size > LIMITS.pageBytes) {
      throw new Unreadable('docs', `${path} in ${this.name} is over the limit of ${inMiB(LIMITS.pageBytes)}`);
    }
    return this.#look(path, (file) => readFileSync(file)) ?? Buffer.alloc(0);
  }

  readonly paths = once(async (): Promise<string[]> => {
    const below = (folder: string): string[] =>
      (this.#look(folder, (file) => readdirSync(file, { withFileTypes: true })) ?? []).flatMap((entry) => {
        const path = folder + entry.name;
        if (!entry.isDirectory()) return [path];
        return isPageLink(`${path}/`) ? below(`${path}/`) : [];
      });
    return below('');
  });

  /** Its paths start at the highest folder in which a config is looked for. */
  readonly layout = once(async (): Promise<Layout> => {
    const { layoutOf } = await import('../detect/configured.js');
    const top = this.#top();
    const folder = relative(top, this.folder).replaceAll(sep, '/');
    const nearby = ['.', ...CONFIG_LEVELS]
      .flatMap((level) => CONFIG_FOLDERS.map((each) => posix.join(level, each)))
      .flatMap((each) => namesIn(join(this.folder, each)).map((name) => posix.join(each, name)));
    const paths = [...new Set([...(await this.paths()), ...nearby].map((path) => posix.join(folder, path)))];
    return layoutOf({ paths, read: (path) => this.read(posix.relative(`/${folder}`, `/${path}`)) }, folder);
  });

  /** As typed, so that a snapshot is the same on every machine. */
  async url(path: string): Promise<string> {
    return `${this.name.replace(/[\\/]+$/, '')}/${path}`;
  }

  #top(): string {
    return resolve(this.folder, CONFIG_LEVELS.at(-1) ?? '');
  }

  async #roots(): Promise<(string | undefined)[]> {
    const { project } = await this.layout();
    const isCheckedOut = this.checkout !== undefined && holds(this.checkout, realpathSync(this.folder));
    return [isCheckedOut ? this.checkout : undefined, project === undefined ? undefined : join(this.#top(), project)];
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

/** Whether a folder holds a file, whose path has no symbolic link left in it. */
function holds(folder: string, file: string): boolean {
  const path = statSync(folder, { throwIfNoEntry: false }) ? relative(realpathSync(folder), file) : '..';
  return path.split(sep)[0] !== '..' && !isAbsolute(path);
}

/** The folders around the docs are not the user's to vouch for, so one that cannot be listed has no config. */
function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => (entry.isFile() ? [entry.name] : []));
  } catch {
    return [];
  }
}
