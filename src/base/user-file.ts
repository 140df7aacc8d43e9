import type { Dirent } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import { codeOf, messageOf, UsageError } from './errors.js';
import { inMiB, LIMITS } from './limits.js';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'this is a folder, not a file',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'the file is not UTF-8 text; save it as UTF-8',
};

interface ReadOptions {
  /** What a message calls the file; by default its path. */
  name?: string;
  /** Keep a byte order mark, for a file that will be written back. */
  keepBom?: boolean;
  maxBytes?: number;
}

/** Reads a file that the user wrote. */
export async function readUserFile(
  path: string,
  { name = path, keepBom = false, maxBytes = LIMITS.userFileBytes }: ReadOptions = {},
): Promise<string> {
  if (path === '') throw new UsageError('a file is named by an empty path');
  try {
    const { size } = await stat(path);
    if (size > maxBytes) throw new Error(`the file is ${inMiB(size)}, over the limit of ${inMiB(maxBytes)}`);
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: keepBom }).decode(await readFile(path));
  } catch (error) {
    throw new UsageError(`${name}: ${causeOf(error)}`);
  }
}

/** What is in a folder of the user's. One that does not exist is empty. */
export function listFolder(folder: string): Promise<Dirent[]> {
  return readdir(folder, { withFileTypes: true }).catch((error: unknown) => {
    if (codeOf(error) === 'ENOENT') return [];
    throw new UsageError(`${folder}: ${causeOf(error)}`);
  });
}

/** The system's own message is not used, since it holds the whole path. */
function causeOf(error: unknown): string {
  const code = codeOf(error);
  return code ? (CAUSES[code] ?? `it cannot be read (${code})`) : messageOf(error);
}
