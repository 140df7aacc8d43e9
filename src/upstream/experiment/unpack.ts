import { dirname, isAbsolute, join } from 'node:path';
import type { ReadEntry } from 'tar';
import { messageOf, Unreadable } from '../../base/errors.js';
import { inMiB, MIB } from '../../base/limits.js';
import { clip } from '../../base/words.js';

const MAX_UNPACKED_BYTES = 2048 * MIB;

/** Unpacks a tar archive, or none of it if any entry leads outside. Gives the folders that hold its programs. */
export async function unpack(file: string, name: string, folder: string): Promise<string[]> {
  const tar = await import('tar');
  const programs = new Set<string>();
  let outside: string | undefined;
  let bytes = 0;
  const onReadEntry = (entry: ReadEntry): void => {
    if (leadsOutside(entry)) outside ??= entry.path;
    if (entry.type !== 'Directory' && (entry.mode ?? 0) & 0o100) programs.add(join(folder, dirname(entry.path)));
    bytes += entry.size;
  };
  try {
    await tar.list({ file, strict: true, onReadEntry });
    if (outside) throw new Error(`its entry ${clip(JSON.stringify(outside))} leads outside its folder`);
    if (bytes > MAX_UNPACKED_BYTES) throw new Error(`it unpacks to over the limit of ${inMiB(MAX_UNPACKED_BYTES)}`);
    await tar.extract({ file, cwd: folder, strict: true, preserveOwner: false });
  } catch (error) {
    throw new Unreadable('run', `${name} was refused: ${messageOf(error).replaceAll(folder, '.')}`);
  }
  return [...programs];
}

function leadsOutside({ path, linkpath, type }: ReadEntry): boolean {
  if (isAbsolute(path) || path.split('/').includes('..')) return true;
  if (!linkpath) return false;
  const target = join(type === 'SymbolicLink' ? dirname(path) : '.', linkpath);
  return isAbsolute(linkpath) || target.split('/')[0] === '..';
}
