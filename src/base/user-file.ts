import { readFile, stat } from 'node:fs/promises';
import { codeOf, messageOf, UsageError } from './errors.js';
import { inMiB, LIMITS } from './limits.js';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'this is a folder, not a file',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'the file is not UTF-8 text; save it as UTF-8',
};

/** Reads a file that the user wrote. A BOM is dropped unless `keepBom` is set. */
export async function readUserFile(
  path: string,
  { keepBom = false, maxBytes = LIMITS.userFileBytes }: { keepBom?: boolean; maxBytes?: number } = {},
): Promise<string> {
  if (path === '') throw new UsageError('a file is named by an empty path');
  try {
    const { size } = await stat(path);
    if (size > maxBytes) throw new Error(`the file is ${inMiB(size)}, over the limit of ${inMiB(maxBytes)}`);
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: keepBom }).decode(await readFile(path));
  } catch (error) {
    throw new UsageError(`${path}: ${CAUSES[codeOf(error) ?? ''] ?? messageOf(error)}`);
  }
}
