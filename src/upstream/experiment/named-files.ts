import { readFileSync, statSync } from 'node:fs';
import { delimiter, dirname, extname, isAbsolute, join, normalize, resolve } from 'node:path';
import { sha256 } from '../../base/digest.js';
import { codeOf } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import type { Experiment } from '../../watch/experiment.js';
import type { Cache } from '../cache.js';
import { fill } from './program.js';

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

/** The scripts that these import, directly or not: the files of their own kind whose paths stand in them. */
export function importedBy(scripts: string[]): string[] {
  const all = new Set(scripts);
  for (const script of all) {
    const own = extname(script);
    if (!own || statSync(script).size > LIMITS.userFileBytes) continue;
    for (const word of new Set(readFileSync(script, 'utf8').match(/[\w./-]+/g))) {
      // An import may leave the ending off, and Python writes dots for folders.
      const paths = [word, word + own, word.replaceAll('.', '/') + own].map((each) => join(dirname(script), each));
      for (const path of paths) if (extname(path) === own && isFile(path)) all.add(path);
    }
  }
  return [...all].slice(new Set(scripts).size);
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
