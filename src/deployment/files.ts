import { existsSync } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { dirname, join, posix, resolve, sep } from 'node:path';
import { Unreadable, UsageError } from '../base/errors.js';
import { readUserFile } from '../base/user-file.js';
import { dataFormatOf } from '../formats/data/formats.js';

/** The user's files: a working tree, a commit, or the code blocks of a guide. */
export interface Files {
  /** Throws `Unreadable`, with a message such as `it is not there`. */
  read(path: string): Promise<string>;
  /** The paths of the files directly in a folder. What is no folder has none. */
  list(folder: string): Promise<string[]>;
}

export const NOT_THERE = 'it is not there';
export const OUTSIDE = 'it lies outside the repository or folder of your config';

/** Files that are held in memory, by path. */
export function textFiles(texts: Record<string, string>): Files {
  return {
    async read(path) {
      const text = Object.hasOwn(texts, path) ? texts[path] : undefined;
      if (text === undefined) throw new Unreadable('source', NOT_THERE);
      return text;
    },
    list: async (folder) => Object.keys(texts).filter((path) => posix.relative(folder, posix.dirname(path)) === ''),
  };
}

/** The files on disk that really lie within one of the `roots`, wherever links lead. Paths start from `base`. */
export function diskFiles(base: string, roots: string[]): Files {
  const realRoots = Promise.all(roots.map((root) => realpath(root).catch(() => root)));
  const inside = async (path: string): Promise<string> => {
    const real = await realpath(resolve(base, path)).catch(() => undefined);
    if (real === undefined) throw new Unreadable('source', NOT_THERE);
    const isInside = (await realRoots).some((root) => join(real, sep).startsWith(join(root, sep)));
    // A checkout's own settings can hold a token.
    if (!isInside || real.split(sep).includes('.git')) throw new Unreadable('source', OUTSIDE);
    return real;
  };
  return {
    async read(path) {
      const real = await inside(path);
      // A pipe would never end.
      if (!(await stat(real)).isFile()) throw new Unreadable('source', 'it is no file');
      return readUserFile(real, { name: '' }).catch((error: unknown) => {
        throw error instanceof UsageError ? new Unreadable('source', error.message.slice(2)) : error;
      });
    },
    async list(folder) {
      const entries = await inside(folder)
        .then((real) => readdir(real, { withFileTypes: true }))
        .catch(() => []);
      return entries.flatMap((each) => (each.isFile() || each.isSymbolicLink() ? posix.join(folder, each.name) : []));
    },
  };
}

/** The top of the repository that a file lies in, or else its own folder. */
export function rootOf(file: string): string {
  const own = dirname(resolve(file));
  for (let folder = own; folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, '.git'))) return folder;
  }
  return own;
}

const OF_THE_SYSTEM =
  /^\/etc\/(localtime|timezone|ssl|pki|passwd|group|hosts|resolv|machine-id|os-release|letsencrypt)/;
const CONFIG_FOLDER = /(^|\/)(etc|\.?conf(ig|iguration)?s?|settings)(\.d)?(\/|$)/i;
const CONFIG_FILE = /\.(php|py|rb|xml|hcl)$|(^|\/)(?!src$|\w*logfile$)(\w+file|\.?\w+rc)$/i;

export function hasConfigName(path: string): boolean {
  return dataFormatOf(path) !== undefined || CONFIG_FILE.test(path);
}

/** Whether a path in a container is a config file, or a folder in which programs keep theirs. */
export function isConfigPath(path: string): boolean {
  const isFolder = !/\.\w{2,}$/.test(path);
  return !OF_THE_SYSTEM.test(path) && (hasConfigName(path) || (isFolder && CONFIG_FOLDER.test(path)));
}
