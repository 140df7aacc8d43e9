import { readFileSync, statSync } from 'node:fs';
import { delimiter, isAbsolute, normalize, resolve } from 'node:path';
import { sha256 } from '../../base/digest.js';
import { codeOf } from '../../base/errors.js';
import type { Experiment } from '../../watch/experiment.js';
import type { Cache } from '../cache.js';
import { fill } from './placeholders.js';

/** For each word of the command, the file that it names from the watch's folder, unless `files` supplies that. */
export function namedFiles(
  { command, files = {} }: Experiment,
  folder: string,
  version: string,
): (string | undefined)[] {
  const supplied = new Set(Object.keys(files).map(normalize));
  return command.map((word) => {
    const path = resolve(folder, fill(word, version));
    return !supplied.has(normalize(word)) && isFile(path) ? path : undefined;
  });
}

export function onPath(name: string, path = ''): string | undefined {
  const folders = path.split(delimiter).filter(isAbsolute);
  return folders.map((folder) => resolve(folder, name)).find(isFile);
}

/** The digest is cached while the file is untouched, since an interpreter can be 100 MB. */
export function fileDigest(path: string, cache: Cache): string {
  try {
    const { size, mtimeMs, ctimeMs } = statSync(path);
    const key = [path, size, mtimeMs, ctimeMs];
    const known = cache.get<string>('file-digest', key);
    if (known) return known;
    const digest = sha256(readFileSync(path));
    cache.set('file-digest', key, digest);
    return digest;
  } catch (error) {
    // The program cannot read the file either. The digest changes once it can, and the experiment then runs again.
    return String(codeOf(error));
  }
}

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    // Most words of a command are no path at all.
    return false;
  }
}
